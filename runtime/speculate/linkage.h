// Connects tracked code to the tracked versions of what it calls.
//
// A clone belongs to one function body, and interposition or --allow-multiple-definition can link
// another under the same name. So calls between files are matched by address at run time: a caller
// imports the function as the linker resolved it, and each clone is exported with its own body.
#pragma once

#include <cstdint>

namespace parloom::speculate {

/// Call in the program before forking. Returns a number that changes when code is loaded or
/// unloaded, or 0 on failure.
std::uint64_t resolveImports();

} // namespace parloom::speculate
