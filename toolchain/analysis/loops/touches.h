// Lists the memory that code may read and write.
#pragma once

#include "toolchain/analysis/loops/term_builder.h"
#include "toolchain/analysis/loops/wording.h"

namespace parloom {

struct Touch {
  llvm::Instruction *instruction;
  /// What the address is derived from. Null if a callee gets it out of memory.
  llvm::Value *pointer;
  bool writes;
  TermId address = unbounded;
  TermId size = unbounded;
  /// The address itself, and a fixed size. Null and 0 unless both are known.
  const llvm::SCEV *formula = nullptr;
  std::uint64_t bytes = 0;

  [[nodiscard]] bool isBounded() const { return address != unbounded && size != unbounded; }
  /// The variable or block in which it lies, as far as that can be told.
  [[nodiscard]] const llvm::Value *object() const;
  [[nodiscard]] std::string name() const;
};

/// FunctionFacts::effects by symbol.
using Summaries = std::map<std::string, std::string>;

/// The text of effects has a line for each touch, each callee in another file, or one refusal.
inline constexpr llvm::StringLiteral knownEffects = "returns\n";
inline constexpr llvm::StringLiteral calleeLine = "calls ";
inline constexpr llvm::StringLiteral refusalLine = "unsafe: ";

class TouchFinder {
public:
  /// Without `summaries`, functions in other files are taken to touch nothing of their caller's.
  TouchFinder(Terms &terms, TermBuilder &builder, const Summaries *summaries,
              const Wording &wording, std::function<bool(const llvm::Value *)> isLocal)
      : terms(terms), builder(builder), summaries(summaries), wording(wording),
        isLocal(std::move(isLocal)) {}

  /// The instruction has been through openCalls. Throws Unsafe if it has any other effect.
  void add(llvm::Instruction &instruction);

  /// Leaves out local variables and constants.
  std::vector<Touch> touches;
  bool maySetErrno = false;

private:
  void addCall(llvm::CallBase &call);
  void addSummarized(llvm::CallBase &call);
  void requireNoEffects(const llvm::CallBase &call, llvm::StringRef symbol, unsigned depth) const;
  llvm::StringRef effectsOf(const llvm::CallBase &call, llvm::StringRef symbol) const;
  void addTouch(llvm::Instruction &instruction, llvm::Value &pointer, llvm::Value *size,
                bool writes);

  Terms &terms;
  TermBuilder &builder;
  const Summaries *summaries;
  const Wording &wording;
  std::function<bool(const llvm::Value *)> isLocal;
};

/// The line of effects for a touch through a function's arguments.
std::string describeTouch(const Touch &touch, const Terms &terms);

} // namespace parloom
