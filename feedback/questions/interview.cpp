#include "feedback/questions/interview.h"

#include "feedback/questions/questions.h"
#include "feedback/report/open_questions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iostream>

namespace parloom {
namespace {

/// One of the four whole words. The end of the input means "quit".
std::string_view readReply(std::istream &input, std::ostream &output) {
  for (std::string line;;) {
    output << "  yes, no, skip or quit? " << std::flush;
    if (!std::getline(input, line)) {
      output << "\n";
      return "quit";
    }
    std::erase_if(line, [](unsigned char letter) { return std::isspace(letter) != 0; });
    std::ranges::transform(line, line.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    for (const std::string_view word : {"yes", "no", "skip", "quit"})
      if (line == word || line == word.substr(0, 1))
        return word;
  }
}

} // namespace

std::string formatQuestion(const Question &question) {
  return fmt::format(
      "[{}] {}: {}\n"
      "  The loop takes {:.0f}% of training. If yes, it gets {}: {:.2f}x predicted.\n"
      "  So far, {}.\n",
      question.id, formatPlace(question.location), question.text, 100 * question.share,
      question.backend, question.predictedSpeedup, question.observed);
}

std::size_t interview(const std::vector<Question> &questions, const std::filesystem::path &settings,
                      std::istream &input, std::ostream &output) {
  output << "Say whether each holds on your real inputs. The program still checks it as it runs, "
            "so\na wrong answer costs only speed.\n";
  std::size_t answered = 0;
  for (const Question &question : questions) {
    const auto open = openQuestions(questions, readProjectSettings(settings).answers);
    if (std::ranges::count(open, question.id, &Question::id) == 0)
      continue;
    output << "\n" << formatQuestion(question);
    const std::string_view reply = readReply(input, output);
    if (reply == "quit")
      break;
    if (reply == "skip")
      continue;
    changeAnswers(settings, {{{question.region, question.text}, reply == "yes"}});
    ++answered;
  }
  return answered;
}

} // namespace parloom
