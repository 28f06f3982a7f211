#pragma once

#include "feedback/formats/project_settings.h"
#include "feedback/report/report.h"

namespace parloom {

/// Those that have no answer, and that no "no" about the same loop has made pointless.
std::vector<Question> openQuestions(const std::vector<Question> &questions, const Answers &answers);

} // namespace parloom
