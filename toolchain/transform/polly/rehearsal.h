// Polly aborts on some nests, and has phases that no limit covers.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace parloom {

/// Runs `work` in a silent copy of the compiler, with a limit on its processor time. Returns
/// whether it came to an end there and returned true. Nothing changes in this process.
bool succeedsInRehearsal(llvm::function_ref<bool()> work);

} // namespace parloom
