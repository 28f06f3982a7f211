// Says what the analysis of a loop found, in the names and lines of the source.
#pragma once

#include "toolchain/regions/regions.h"

#include <llvm/Analysis/ScalarEvolution.h>

namespace parloom {

/// Thrown by the analysis at the first obstacle. The fields are those of LoopProof.
struct Unsafe {
  std::string id;
  std::string reason;
  std::string question = {};
};

class Wording {
public:
  explicit Wording(const RegionNames &names) : names(names) {}

  /// Such as "a.c:12". Code from a system header counts as the line that uses it.
  [[nodiscard]] std::string lineOf(const llvm::Instruction &instruction) const;

  [[nodiscard]] Unsafe dependence(const std::string &variable, const llvm::Instruction &write,
                                  const llvm::Instruction &other, bool otherWrites) const;

private:
  const RegionNames &names;
};

/// Such as "'sum'", or "a value".
std::string quotedValue(llvm::Value &value);
/// Such as "'table[]'", or "memory".
std::string quotedPlace(llvm::Value &address, const llvm::DataLayout &layout);

/// A number of bytes as a formula in elements, such as "2 * n + 1". Empty if it has no plain form.
std::string formulaOf(const llvm::SCEV *bytes, std::uint64_t elementBytes);

} // namespace parloom
