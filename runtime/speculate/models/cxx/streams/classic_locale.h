// Streams are modelled only in the classic locale. Its facets are the library's own and constant,
// and copies of it are not counted.
#pragma once

#include <locale>

namespace parloom::speculate::models {

void requireClassic(const std::locale &locale);

/// Call before making an object that takes the global locale.
void requireClassicGlobal();

} // namespace parloom::speculate::models
