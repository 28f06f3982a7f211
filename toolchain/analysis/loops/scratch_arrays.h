// Finds arrays that each iteration fills before it reads them, so that threads can use copies.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"
#include "toolchain/analysis/loops/touches.h"

#include <optional>

namespace parloom {

struct Filling {
  /// The bytes that every iteration writes first.
  const llvm::SCEV *begin;
  const llvm::SCEV *size;
  /// That holds if each of these values has the given truth.
  std::vector<std::pair<llvm::Value *, bool>> premises;
};

/// `uses` are all the loads, stores and block operations of one array.
std::optional<Filling> findFilling(llvm::ArrayRef<const Touch *> uses, const LoopCopy &copy);

} // namespace parloom
