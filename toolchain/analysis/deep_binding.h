// A library that is opened with RTLD_DEEPBIND or dlmopen calls glibc's free, not the executable's,
// and so could not free a block that a helper allocated.
#pragma once

#include <llvm/IR/Module.h>

namespace parloom {

/// If the module may open a library so, defines the symbol that keeps helpers from starting.
void markDeepBinding(llvm::Module &module);

} // namespace parloom
