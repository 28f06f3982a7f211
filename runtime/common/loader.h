#pragma once

#include <unistd.h>

namespace parloom {

/// The loader holds its lock while a library's constructor runs, and that may be waiting for a
/// thread that it has started. So only the main thread loads anything.
inline bool mayCallLoader() { return gettid() == getpid(); }

} // namespace parloom
