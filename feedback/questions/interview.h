// Shows questions to a person, and takes the answers.
#pragma once

#include "feedback/report/report.h"

#include <iosfwd>

namespace parloom {

/// Three lines: the question, the gain, and what training observed.
std::string formatQuestion(const Question &question);

/// Asks those that are open, and stores each answer in `settings` as soon as it is given. Returns
/// how many there were.
std::size_t interview(const std::vector<Question> &questions, const std::filesystem::path &settings,
                      std::istream &input, std::ostream &output);

} // namespace parloom
