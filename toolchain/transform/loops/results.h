// What the pieces of a proved loop leave for the code after it, and how that is put together.
#pragma once

#include "toolchain/analysis/loops/carried_values.h"

#include <llvm/IR/IRBuilder.h>

namespace parloom {

/// An abi::Piece, as the copy's entry block has loaded it.
struct PieceValues {
  llvm::Value *begin;
  llvm::Value *end;
  llvm::Value *shifts;
  llvm::Value *log;
  llvm::Value *result;
};

class Results {
public:
  /// Makes the loop start each value as a piece must, and store them all before `done`.
  /// The copy's exit block then takes them from `merged`.
  Results(LoopCopy &copy, const CarriedValues &carried, const PieceValues &piece,
          llvm::Instruction *done);

  [[nodiscard]] llvm::StructType *type() const { return record; }
  /// Null if there are no results.
  [[nodiscard]] llvm::Function *buildMerge() const;

  /// The field that holds the loop's last value of one of its instructions.
  [[nodiscard]] unsigned fieldOf(llvm::Value *value) const;

  /// On the stack of the loop's function.
  llvm::AllocaInst *merged;

private:
  /// Whether the piece has replaced the value so far, as of the latch.
  llvm::Value *trackAssignments(const CarriedValue &value);
  llvm::Value *handedOn(const llvm::PHINode *phi) const;
  llvm::Value *takesLater(llvm::IRBuilder<> &builder, const CarriedValue &value,
                          llvm::function_ref<llvm::Value *(unsigned, llvm::Value *)> load) const;

  llvm::Function &host;
  const CarriedValues &carried;
  llvm::BasicBlock *latch;
  llvm::SetVector<llvm::Value *> fields;
  llvm::DenseMap<const llvm::PHINode *, llvm::Value *> isAssigned;
  llvm::StructType *record;
};

} // namespace parloom
