// Turns isl's expressions and sets into C.
#pragma once

#include "toolchain/nests/model/nest.h"
#include "toolchain/nests/text/code.h"

namespace parloom::nests {

/// The lowest and highest subscript of each dimension.
using Box = std::vector<std::pair<std::string, std::string>>;

class SetText {
public:
  /// `copies` is such as "v->".
  SetText(const Nest &nest, std::string copies) : nest(nest), copies(std::move(copies)) {}

  /// Simplified for where `context` holds. Parameters go by their names.
  std::string value(const isl::pw_aff &value, const isl::set &context);
  std::string condition(const isl::set &values, const isl::set &context);
  /// Reads the nest's copies itself, and `own` counters as they are.
  std::string valueInPlace(const isl::pw_aff &given, const isl::set &context,
                           const Variable *own = nullptr);

  /// From now on, parameters are written as the source writes them.
  void usePaths() { usesPaths = true; }
  /// In parentheses, unless it is one word.
  static std::string grouped(const std::string &text) {
    return text.find(' ') == std::string::npos ? text : "(" + text + ")";
  }

  Box boxAround(const isl::set &elements, const isl::set &context);
  /// Writes the loops and tests that cover the elements with boxes, and has `visit` write the rest.
  void scan(const isl::set &elements, const isl::set &context, Code &code,
            const std::function<void(const Box &)> &visit);

  /// Those of the nest that the text so far has named, and that products among them need.
  [[nodiscard]] std::vector<const Parameter *> parameters();
  /// Declares those for which `isCopied` holds, and the products.
  void declare(Code &code, const std::set<const Variable *> &copied);

private:
  std::string print(const isl::ast_expr &expression, int outerPrecedence);
  std::string nameOf(const std::string &name);
  void scanPart(const isl::set &elements, const isl::set &context, Box outer, Code &code,
                const std::function<void(const Box &)> &visit);

  const Nest &nest;
  std::string copies;
  std::set<std::string> named;
  bool isInPlace = false;
  bool usesPaths = false;
  const Variable *ownCounter = nullptr;
};

} // namespace parloom::nests
