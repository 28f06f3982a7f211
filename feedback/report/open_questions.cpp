#include "feedback/report/open_questions.h"

namespace parloom {

std::vector<Question> openQuestions(const std::vector<Question> &questions,
                                    const Answers &answers) {
  std::set<std::string> ruledOut;
  for (const Question &question : questions)
    if (const auto answer = answers.find({question.region, question.text});
        answer != answers.end() && !answer->second)
      ruledOut.insert(question.region);
  std::vector<Question> open = questions;
  std::erase_if(open, [&](const Question &each) {
    return ruledOut.contains(each.region) || answers.contains({each.region, each.text});
  });
  return open;
}

} // namespace parloom
