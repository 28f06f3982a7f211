// The allocations that libstdc++ makes on the program's behalf.
#pragma once

#include <cstddef>

namespace parloom::speculate::models {

/// Stops if the program has its own operator new or delete, which library code would run untracked.
void requireLibraryAllocator();

char *allocateAsLibrary(std::size_t size);
void freeAsLibrary(void *block);

} // namespace parloom::speculate::models
