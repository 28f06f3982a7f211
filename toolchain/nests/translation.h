// One C source as it is under a plan for MPI.
#pragma once

#include "feedback/formats/nest_survey.h"
#include "feedback/formats/plan.h"

#include <clang/AST/ASTContext.h>

namespace parloom::nests {

/// Without a plan, every nest is surveyed and translated.
NestSurvey translate(clang::ASTContext &ast, const std::string &unit, const MpiPlan *plan);

} // namespace parloom::nests
