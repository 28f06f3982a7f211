// Tells function bodies apart.
#pragma once

#include <llvm/IR/Function.h>

namespace parloom {

/// A hash of the function's instructions, in which globals and callees stand by name. Debug
/// information and the function's place in its file play no part.
std::uint64_t fingerprintOf(const llvm::Function &function);

} // namespace parloom
