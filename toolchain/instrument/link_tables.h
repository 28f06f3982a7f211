// The tables through which the runtime joins tracked code across files and libraries.
//
// The linker decides which body a name means, so tracked code never calls a clone by name.
// An export pairs a body's own address with its clone. An import holds the address that the linker
// chose for a callee. The runtime matches the two, and so a clone stands only for its own body.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

namespace parloom {

class LinkTables {
public:
  explicit LinkTables(llvm::Module &module);

  /// The last two may be null.
  void addExport(llvm::Function &body, llvm::Function &clone, llvm::Function *predictor,
                 llvm::Function *tailed);

  /// Loads what tracked code calls for `callee`, or null. `wants` are abi::ImportFlags.
  llvm::Value *loadTracked(llvm::IRBuilderBase &builder, llvm::GlobalValue &callee, unsigned wants);

  /// Lets plain code collect the results of effects that the runtime has already performed.
  void collectOwedEffects(llvm::Function &plain);

  /// Registers the tables at start-up, if there are any.
  void finish();

private:
  llvm::GlobalVariable *importOf(llvm::GlobalValue &callee, unsigned wants);
  llvm::GlobalVariable *addEntry(llvm::StringRef section, llvm::ArrayRef<llvm::Constant *> fields);
  llvm::Function *callWithImage(llvm::StringRef name, llvm::StringRef entry,
                                llvm::GlobalVariable &image);

  llvm::Module &module;
  llvm::DenseMap<std::pair<llvm::GlobalValue *, unsigned>, llvm::GlobalVariable *> imports;
  std::vector<llvm::GlobalValue *> entries;
  /// Library functions that tracked code may reach indirectly, as qsort reaches strcmp.
  std::vector<llvm::Function *> passedByPointer;
};

} // namespace parloom
