// Finds the largest nests of a function that can be distributed, and says why others cannot.
#pragma once

#include "feedback/formats/nest_survey.h"
#include "toolchain/nests/model/rounding.h"
#include "toolchain/nests/text/parts.h"

namespace parloom::nests {

struct FoundNest {
  NestVerdict verdict;
  /// Empty unless it can be distributed.
  NestText text = {};
  /// The characters of the loop in the main file.
  unsigned begin = 0;
  unsigned end = 0;
};

struct FileContext {
  clang::ASTContext &ast;
  std::string unit;
  bool forced;
  /// Why no nest of this file can be distributed, or empty.
  std::string obstacle;
  Callees callees = {};
  Rounding rounding{ast};
};

/// In the order of the source.
std::vector<FoundNest> findNests(const clang::FunctionDecl &function, FileContext &file);

} // namespace parloom::nests
