// Turns what ScalarEvolution knows of a value into a term.
#pragma once

#include "toolchain/analysis/loops/terms.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace parloom {

/// A term for a value of N bits equals it modulo 2^N. Each use that depends on more says so.
class TermBuilder {
public:
  /// Whether the guard may look at the memory that this load reads.
  using MayInspect = std::function<bool(const llvm::LoadInst &)>;

  /// For a loop, what is the same throughout is computed before `ahead`. Without a loop, the
  /// function's arguments are the only parameters.
  TermBuilder(Terms &terms, llvm::ScalarEvolution &evolution, const llvm::LoopInfo &loops,
              const llvm::DominatorTree &dominators, const llvm::Loop *loop,
              llvm::Instruction *ahead, MayInspect mayInspect);

  /// The value's formula at that instruction, or null.
  const llvm::SCEV *formulaAt(llvm::Value &value, const llvm::Instruction &user);
  TermId termAt(llvm::Value &value, const llvm::Instruction &user);
  TermId termOf(const llvm::SCEV *formula);
  /// The very number, taken as signed or unsigned.
  TermId read(const llvm::SCEV *formula, bool isSigned);

  /// The load behind each Load term.
  std::map<TermId, llvm::LoadInst *> inspected;

private:
  TermId translate(const llvm::SCEV *formula);
  TermId ofSum(const llvm::SCEVAddExpr &sum);
  TermId ofRecurrence(const llvm::SCEVAddRecExpr &recurrence);
  TermId ofInstruction(llvm::Instruction &instruction);
  TermId ofRange(const llvm::SCEV *formula);
  TermId counterOf(const llvm::Loop &inner);
  TermId signedCount(const llvm::SCEV *repeats);
  TermId lastTripByEntryTest(const llvm::Loop &inner, const llvm::SCEV *repeats);
  TermId fold(abi::Term::Kind kind, llvm::ArrayRef<const llvm::SCEV *> parts,
              llvm::function_ref<TermId(const llvm::SCEV *)> convert);

  Terms &terms;
  llvm::ScalarEvolution &evolution;
  const llvm::LoopInfo &loops;
  const llvm::DominatorTree &dominators;
  const llvm::Loop *loop;
  llvm::Instruction *ahead;
  MayInspect mayInspect;
  llvm::SCEVExpander expander;
  llvm::DenseMap<const llvm::SCEV *, TermId> known;
  llvm::DenseMap<const llvm::Loop *, TermId> counters;
};

} // namespace parloom
