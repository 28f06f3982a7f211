// The heap and the models rest on internals of glibc and libstdc++, which any release may change.
#pragma once

namespace parloom::speculate {

/// Whether the process has glibc 2.36, and no libstdc++ but that of GCC 12.
bool systemLibrariesAreKnown();

} // namespace parloom::speculate
