#pragma once

namespace parloom::speculate::models {

/// Call before the library throws. The stretch then stops unless it catches the exception itself.
void prepareToThrow();

} // namespace parloom::speculate::models
