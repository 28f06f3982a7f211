// Makes an unmodified qsort a call of a component, which gets a merge with the comparator in it.
#pragma once

#include "toolchain/transform/components/calls.h"

namespace parloom {

ComponentCall asQsort(llvm::CallBase &call);

/// After the optimizer, which would otherwise turn `a - b <= 0` into `a <= b`. The comparator that
/// glibc calls lets that difference overflow.
void inlineComparators(llvm::Module &module);

} // namespace parloom
