#include "feedback/questions/ask_command.h"

#include "feedback/questions/answers.h"
#include "feedback/questions/interview.h"
#include "feedback/questions/questions.h"
#include "feedback/report/open_questions.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace parloom {
namespace {

using KeysById = std::map<std::string, QuestionKey>;

const QuestionKey &lookUp(const std::string &id, const KeysById &keys, const char *noun,
                          const char *listing) {
  const auto found = keys.find(id);
  if (found == keys.end())
    throw Error(
        fmt::format("no {} has the id '{}'; `{}` lists them", noun, printable(id), listing));
  return found->second;
}

void sayChanged(const std::string &change) {
  say(change + " in parloom.toml; run `parloom build` to apply that");
}

void change(const Workspace &workspace, const Report &report, const AskRequest &request) {
  KeysById keys;
  for (const auto &[key, isYes] : readProjectSettings(workspace.settings).answers)
    keys[idOf(key)] = key;
  std::set<QuestionKey> withdrawn;
  for (const std::string &id : request.withdrawn)
    withdrawn.insert(lookUp(id, keys, "answer", "parloom ask --answers"));

  for (const Question &question : report.questions)
    keys[question.id] = {question.region, question.text};
  Answers stored;
  for (const std::string &given : request.answers) {
    const bool isYes = given.ends_with("=yes");
    if (!isYes && !given.ends_with("=no"))
      throw Error("--answer takes ID=yes or ID=no, not '" + printable(given) + "'");
    const std::string id = given.substr(0, given.rfind('='));
    const QuestionKey &key = lookUp(id, keys, "question", "parloom ask");
    if (stored.try_emplace(key, isYes).first->second != isYes || withdrawn.contains(key))
      throw Error("the options contradict each other about " + id);
  }
  changeAnswers(workspace.settings, stored, withdrawn);
  if (!withdrawn.empty())
    sayChanged("withdrew " + counted(withdrawn.size(), "answer"));
  if (!stored.empty())
    sayChanged("stored " + counted(stored.size(), "answer"));
}

std::vector<AnswerReport> describe(const Answers &answers, const Report &report) {
  std::vector<AnswerReport> all;
  all.reserve(answers.size());
  for (const auto &[key, isYes] : answers)
    all.push_back({idOf(key), key.region, key.text, isYes ? "yes" : "no",
                   std::ranges::count(report.staleAnswers, idOf(key)) != 0});
  return all;
}

std::string formatAnswers(const std::vector<AnswerReport> &answers) {
  std::string text = answers.empty() ? "No answers are stored.\n" : "";
  for (const AnswerReport &answer : answers) {
    text += fmt::format("[{}] {}: {} {}\n", answer.id, printable(answer.region),
                        printable(answer.question), answer.answer);
    if (answer.isStale)
      text += fmt::format("  Stale: the last build had no such question. "
                          "`parloom ask --withdraw {}` deletes it.\n",
                          answer.id);
  }
  return text;
}

void showQuestions(const Workspace &workspace, const Report &report, const Answers &answers) {
  const std::vector<Question> open = openQuestions(report.questions, answers);
  if (open.empty()) {
    std::cout << (report.questions.empty()
                      ? "The last build left no question open.\n"
                      : "All questions are answered; run `parloom build` to apply that.\n");
  } else if (isatty(STDIN_FILENO) == 0) {
    for (const Question &question : open)
      std::cout << formatQuestion(question) << "\n";
    std::cout << "If it holds on your real inputs: parloom ask --answer " << open.front().id
              << "=yes\nThe next `parloom build` applies the answers.\n";
  } else if (const std::size_t count = interview(open, workspace.settings, std::cin, std::cout)) {
    sayChanged("stored " + counted(count, "answer"));
  }
  if (const std::size_t stale =
          std::ranges::count(describe(answers, report), true, &AnswerReport::isStale))
    say("stale in parloom.toml: " + counted(stale, "answer") + "; see `parloom ask --answers`");
}

} // namespace

void ask(const Workspace &workspace, const AskRequest &request) {
  const Report report = readReport(workspace.report);
  const bool changes = !request.answers.empty() || !request.withdrawn.empty();
  if (changes)
    change(workspace, report, request);
  const Answers answers = readProjectSettings(workspace.settings).answers;
  if (request.listsAnswers)
    std::cout << (request.asJson ? toJson(describe(answers, report))
                                 : formatAnswers(describe(answers, report)));
  else if (request.asJson)
    std::cout << toJson(openQuestions(report.questions, answers));
  else if (!changes)
    showQuestions(workspace, report, answers);
}

} // namespace parloom
