// The calls that a component can take the place of.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace parloom {

/// The runtime's test of whether a sort of floats has only one result.
inline constexpr llvm::StringRef hasPlainFloats = "__parloom_has_plain_floats";

/// A call as one of a component.
struct ComponentCall {
  llvm::CallBase *call;
  std::string component;
  /// Why its result might then change, or empty.
  std::string obstacle = {};
  /// The arguments of that component, made just before the call.
  std::function<std::vector<llvm::Value *>(llvm::IRBuilder<> &)> arguments = {};
  /// If set, what must also hold at run time, given those.
  std::function<llvm::Value *(llvm::IRBuilder<> &, llvm::ArrayRef<llvm::Value *>)> condition = {};
};

/// For parloom_NAME, qsort, and std::sort and std::stable_sort on numbers. Before any optimization.
std::optional<ComponentCall> asComponentCall(llvm::CallBase &call);

} // namespace parloom
