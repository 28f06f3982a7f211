// Connects tracked code to the tracked versions of what it calls.
//
// A clone belongs to one function body, and interposition or --allow-multiple-definition can link
// another under the same name. So calls between files are matched by address at run time: a caller
// imports the function as the linker resolved it, and each clone is exported with its own body.
#pragma once

#include "runtime/speculate/storage.h"

#include <string_view>

namespace parloom::speculate {

/// Call in the program before forking. Returns a number that changes when code is loaded or
/// unloaded, or 0 on failure.
std::uint64_t resolveImports();

/// The function's clone, or its model if the program calls it too. Otherwise null.
void *knownVersionOf(const void *function);

/// Whether the executable or library at these addresses has clones.
bool holdsTrackedCode(Span file);

/// A version script or -Bsymbolic can tie a library's models to a private copy of the runtime.
bool reportsHere(const void *model);

} // namespace parloom::speculate
