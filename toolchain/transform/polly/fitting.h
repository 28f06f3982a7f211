// Fits the code that Polly generates into a Parloom program.
#pragma once

#include "toolchain/transform/polly/generation.h"

#include <llvm/IR/Module.h>

namespace parloom {

/// While this lives, the program's own GOMP symbols are hidden from Polly. Then Polly's calls of
/// GOMP go to the runtime.
class GompRedirection {
public:
  explicit GompRedirection(llvm::Module &module);
  GompRedirection(const GompRedirection &) = delete;
  ~GompRedirection();

private:
  llvm::Module &module;
  llvm::SmallVector<llvm::GlobalValue *> hidden;
};

/// Polly gives the function for a parallel loop no target and no debug scope.
void adoptSubfunction(llvm::Function &subfunction, const llvm::Function &parent);

/// Moves the buffers off the stack, which may be small, into static memory, which cannot fail to
/// be there. While one thread uses them, any other runs the nest as it was.
void makeBuffersStatic(const GeneratedCode &code);

} // namespace parloom
