// Ties what the analysis found in a function to that very body, for the guard to check.
#pragma once

#include "toolchain/analysis/loops/summaries.h"
#include "toolchain/analysis/loops/touches.h"

#include <llvm/IR/ValueHandle.h>

#include <deque>

namespace parloom {

class SummaryMarks {
public:
  /// Summarizes the functions that the plan lists, before any loop of theirs is changed.
  void summarizeListed(llvm::Module &module, const Summaries &listed, const Wording &wording,
                       llvm::FunctionAnalysisManager &analyses);

  /// The two fields of a list of abi::Callee. Without `assumed`, callees must have no effects.
  std::array<llvm::Constant *, 2> listCallees(llvm::Module &module, const Assumptions &assumptions,
                                              const Summaries *assumed);

  /// Puts an abi::SummaryMark before each body. Do this last, since copies would inherit it.
  void attach();

private:
  struct Mark {
    llvm::WeakVH body;
    std::uint64_t fingerprint;
    /// The abi::Summary.
    llvm::WeakVH summary;
  };

  Mark &markOf(llvm::Function &function);

  std::map<const llvm::Function *, std::size_t> positions;
  std::deque<Mark> marks;
};

/// The two fields of an abi::List.
std::array<llvm::Constant *, 2> listOf(llvm::Module &module,
                                       llvm::ArrayRef<llvm::Constant *> fields, std::size_t count);

} // namespace parloom
