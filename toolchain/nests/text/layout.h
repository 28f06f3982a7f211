// The names that one nest's generated code uses, and the struct with its copies of variables.
#pragma once

#include "toolchain/nests/planning/phase.h"
#include "toolchain/nests/text/set_text.h"

namespace parloom::nests {

struct Layout {
  /// Throws Refusal.
  Layout(Nest &nest, const std::vector<Phase> &phases, std::string stem, TaskNames task);

  /// `name`, changed so that the source does not use it.
  [[nodiscard]] std::string fresh(std::string name) const;
  /// For a function or object of the nest, or of one phase.
  [[nodiscard]] std::string global(const std::string &part) const {
    return fresh(stem + "_" + part);
  }
  [[nodiscard]] std::string global(const Phase &phase, const std::string &part) const;
  [[nodiscard]] std::string copyOf(const Variable &variable) const {
    return v + "->" + variable.field;
  }
  [[nodiscard]] SetText sets() const { return {nest, v + "->"}; }
  [[nodiscard]] std::string placeOf(const clang::Stmt *statement) const;

  /// The lengths of an array's inner dimensions. One that is not constant is a field.
  struct Extent {
    std::string constant;
    std::string field;
  };
  [[nodiscard]] std::vector<Extent> extentsOf(const Variable &variable) const;
  /// A function that gets the struct as `const void *`, with the parameters that `sets` has named.
  void define(Code &code, const std::string &head, SetText &sets, const Code &body) const;
  void defineStruct(Code &code) const;

  Nest &nest;
  const std::vector<Phase> &phases;
  const std::string stem;
  const TaskNames task;
  /// The struct's type, a pointer to it, and the same as `void *`.
  const std::string type = "struct " + global("variables");
  const std::string v = fresh("v");
  const std::string untyped = fresh("variables");
  /// In the order of the source.
  std::vector<const Variable *> fields;
  std::set<const Variable *> copied;
};

/// Each logged term of a reduction has the type of the first.
std::vector<const Reduction *> replayedIn(const Phase &phase);

} // namespace parloom::nests
