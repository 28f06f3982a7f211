// Opens up the calls in code under analysis, and keeps account of what that takes for granted.
#pragma once

#include "runtime/threads/loop_abi.h"
#include "toolchain/analysis/loops/wording.h"

#include <llvm/ADT/MapVector.h>

namespace parloom {

/// A function whose body the linker chooses, and what it was taken for.
using Assumptions = llvm::MapVector<llvm::Function *, abi::Callee::Kind>;

/// Also for a function of another file that is declared without a prototype. Null for a pointer.
llvm::Function *calleeOf(const llvm::CallBase &call);

/// Whether the call is one to libm, or the like, that touches at most errno and its results.
bool isMathCall(const llvm::CallBase &call);
/// How many bytes a call such as `frexp` stores through each of its pointers. Otherwise 0.
std::uint64_t sizeOfMathResult(const llvm::CallBase &call);
/// Whether the call only reads what its pointer arguments point to, like strlen.
bool isReadingCall(const llvm::CallBase &call);

/// Each callee is either seen through or summarized, and either shows that it does not throw.
void dropUnwindEdges(llvm::ArrayRef<llvm::Instruction *> code);

struct OpenedCalls {
  Assumptions assumptions;
  /// The variables of the bodies that were put in place of calls.
  std::vector<llvm::AllocaInst *> locals;
};

/// Replaces each call of a function of this file by its body, and so on within those. What is left
/// are intrinsics, library functions, and calls into other files. Throws Unsafe for any other.
/// The result must never run, since inlining can change rounding. `vet` may refuse a body before
/// it is copied.
OpenedCalls openCalls(llvm::ArrayRef<llvm::Instruction *> code, const Wording &wording,
                      llvm::function_ref<void(llvm::Function &)> vet = nullptr);

} // namespace parloom
