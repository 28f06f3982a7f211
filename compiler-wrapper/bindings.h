#pragma once

#include "compiler-wrapper/settings.h"

namespace parloom::wrapper {

/// Has `parloom` check the plan's components against the libraries, and compile them if need be.
/// Hands the result to the plugin, and notes what to link. Throws std::runtime_error.
void bindComponents(Settings &settings);

} // namespace parloom::wrapper
