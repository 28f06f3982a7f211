// Calls from generated code into the runtime. runtime/abi.h has the shared layouts.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace parloom {

inline constexpr llvm::StringLiteral reachEntry = "__parloom_reach";
inline constexpr llvm::StringLiteral leaveEntry = "__parloom_leave";
inline constexpr llvm::StringLiteral tailEntry = "__parloom_tail";
inline constexpr llvm::StringLiteral sharedLocalEntry = "__parloom_shared_local";

/// An attribute of a step or a copy whose callees may run tails.
inline constexpr llvm::StringLiteral expectsTails = "parloom-expects-tails";

/// Whether a tail may take bytes from the body here, which must then check them again.
bool mayRunTail(const llvm::Instruction &instruction);

llvm::CallInst *callRuntime(llvm::IRBuilderBase &builder, llvm::StringRef name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments);

/// For a PARLOOM_COLD_ENTRY.
void callColdRuntime(llvm::IRBuilderBase &builder, llvm::StringRef name,
                     llvm::ArrayRef<llvm::Value *> arguments,
                     llvm::CallingConv::ID convention = llvm::CallingConv::PreserveMost);

/// Gives up the stretch. Users read `reason`, then `name`, as in "calls" "fork".
void callStop(llvm::IRBuilderBase &builder, llvm::StringRef reason, llvm::StringRef name = "");

/// The name of the runtime's function that the instruction calls, or nothing.
llvm::StringRef runtimeEntryOf(const llvm::Instruction &instruction);

/// A local function without a body, which is compiled for the same target as `model`.
llvm::Function *createLike(llvm::Function &model, llvm::FunctionType *type,
                           const llvm::Twine &name);

/// Builds the side of a branch that is almost never taken, before `place`.
llvm::Instruction *insertColdPath(llvm::Value *condition, llvm::Instruction *place);

} // namespace parloom
