// The blocks of a region, cut into segments at its checkpoints.
//
// A loop is one segment, from its header back to its header, unless rotation.h moves its start. In
// a group of siblings, each segment runs from one sibling to the next.
#pragma once

#include "toolchain/analysis/normal_flow.h"
#include "toolchain/regions/regions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Error.h>

namespace parloom {

struct Segment {
  /// The first is the checkpoint, and the only way in for a step.
  llvm::SetVector<llvm::BasicBlock *> blocks;
  /// The checkpoint at which it ends. Null for the last sibling.
  llvm::BasicBlock *next = nullptr;

  [[nodiscard]] llvm::BasicBlock *start() const { return blocks.front(); }
};

struct Shape {
  std::vector<Segment> segments;
  /// The edges out, other than by an exception.
  std::vector<Way> exits;
  /// Ends the only block that enters the region.
  llvm::Instruction *entering = nullptr;

  [[nodiscard]] bool contains(const llvm::Value *value) const;
};

/// Where a region's segments start, and the loop or call with which it ends.
struct Checkpoints {
  std::vector<llvm::BasicBlock *> starts;
  const Region *last = nullptr;
};

/// Call first, whichever regions the function has, so that their sites are numbered alike.
void addPreheaders(llvm::Function &function);

/// Splits blocks as needed. `members` is a loop alone, or siblings in program order.
/// An error here or below completes the sentence "The region ...".
llvm::Expected<Checkpoints> placeCheckpoints(llvm::ArrayRef<const Region *> members);

/// Call once all of the function's checkpoints are placed.
llvm::Expected<Shape> findShape(const Checkpoints &checkpoints);

} // namespace parloom
