// One C source with OpenMP directives on some of its loops.
#pragma once

#include "feedback/formats/nest_survey.h"

#include <clang/AST/ASTContext.h>

#include <set>

namespace parloom::nests {

/// For the outermost loops that start on these lines. Each is proved again, on the source.
NestSurvey annotate(clang::ASTContext &ast, const std::string &unit,
                    const std::set<unsigned> &lines);

} // namespace parloom::nests
