// Formulas of addresses, in the form that the run-time guard evaluates. See abi::Term.
#pragma once

#include "runtime/threads/loop_abi.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Value.h>

#include <map>
#include <string>
#include <vector>

namespace parloom {

using TermId = std::int64_t;

/// Stands for a value with no formula. Any term made from it is unbounded too.
inline constexpr TermId unbounded = -1;
inline constexpr TermId iteration = 0;

class Terms {
public:
  TermId make(abi::Term::Kind kind, std::int64_t left, std::int64_t right = 0);
  TermId constant(std::int64_t value) { return make(abi::Term::Constant, value); }
  /// The value is an integer or a pointer of up to 64 bits, known before the loop.
  TermId parameter(llvm::Value *value);

  const abi::Term &operator[](TermId term) const { return table[term]; }
  /// The term and all that it is made from.
  [[nodiscard]] llvm::SetVector<TermId> partsOf(TermId term) const;
  [[nodiscard]] bool uses(TermId term, abi::Term::Kind kind) const;
  /// Copies a term from another table. `copies` has those that were copied before.
  TermId import(const Terms &from, TermId term, std::map<TermId, TermId> &copies);

  /// In prefix notation, such as "+ a0 * 8 a1". Parameters must be a function's arguments.
  [[nodiscard]] std::string print(TermId term, llvm::SetVector<TermId> &variables) const;
  /// Takes one term off the front of what `print` wrote. Malformed text is unbounded.
  TermId parse(llvm::StringRef &text, llvm::function_ref<TermId(unsigned)> argument,
               std::map<std::string, TermId> &variables);

  std::vector<abi::Term> table{{abi::Term::Iteration, 0, 0}};
  std::vector<llvm::Value *> parameters;

private:
  std::map<std::array<std::int64_t, 3>, TermId> known;
};

} // namespace parloom
