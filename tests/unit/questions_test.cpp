#include "feedback/flow/loop_verdicts.h"
#include "feedback/questions/answers.h"
#include "feedback/questions/interview.h"
#include "feedback/report/explanation.h"
#include "tests/unit/loop_program.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

using enum Backend;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char *strideQuestion = "is stride >= width?";
constexpr const char *chaseQuestion = "do all iterations write other nodes?";

class Questions : public testing::Test, protected LoopProgram {
protected:
  Loop &addGuarded(const std::string &name, double seconds, const std::string &parent = "") {
    LoopProof &proof = proofs[name];
    proof.region = name;
    proof.safety = Safety::Conditional;
    proof.conditions = {{"stride >= width", strideQuestion}, {"a and b are apart", "are they?"}};
    addSerialRow(name, "too-short");
    return add(name, seconds, {{Threads, 1.95}}, parent);
  }

  void addUnguarded(const std::string &name, double seconds, const std::string &reasonId) {
    LoopProof &proof = proofs[name];
    proof.region = name;
    proof.reasonId = "pointer-chase";
    proof.reason = "'node' is loaded in the loop";
    proof.question = chaseQuestion;
    addSerialRow(name, reasonId);
    add(name, seconds, {});
  }

  void addSerialRow(const std::string &name, const std::string &reasonId) {
    Verdict &verdict = report.regions.emplace_back().verdict;
    verdict.region = name;
    keepSerial(verdict, reasonId, "'x' is written");
  }

  /// Also completes the report.
  std::vector<Question> find() {
    selection = select();
    const LoopFindings findings{facts,  profile,           machine,         settings,
                                proofs, selection.results, selection.chosen};
    const auto questions =
        findQuestions(findings, report, gainsOf(selection.chosen, selection.results, profile));
    addLoopVerdicts(report, findings);
    return questions;
  }

  bool isVouchedFor(const std::string &name) {
    return isVouchedForThreads(proofs[name], findVariant(selection.results, name, Threads),
                               settings.answers);
  }

  Machine machine{2, 0.0005};
  ProjectSettings settings;
  LoopProofs proofs;
  LoopSelection selection;
  Report report;
};

TEST_F(Questions, NameOnlyTheConditionThatFailed) {
  addGuarded("rows", 1).guardFails = true;
  const std::vector<Question> questions = find();
  ASSERT_THAT(questions, ElementsAre(Field(&Question::text, strideQuestion)));
  EXPECT_EQ(questions[0].observed, "training saw it false in 10 of 10 entries");
  EXPECT_EQ(questions[0].backend, "threads");
  EXPECT_NEAR(questions[0].predictedSpeedup, 1.9, 0.01);
  EXPECT_EQ(report.regions[0].verdict.reasonId, "guard-failed");
  EXPECT_THAT(explain(report.regions[0], "/"),
              HasSubstr("  stride >= width (failed 10x)\n  a and b are apart\n"));
}

TEST_F(Questions, LeaveOutWhatAGuardSettles) {
  addGuarded("rows", 0.5);
  addGuarded("slow", 0.5).speedups[Threads] = 0.9;
  EXPECT_THAT(find(), IsEmpty());
  EXPECT_EQ(report.regions[0].verdict.backend, "threads");
  EXPECT_EQ(report.regions[1].verdict.reasonId, "not-faster");
}

TEST_F(Questions, LeaveOutWhatInnerLoopsHaveGainedAlready) {
  addGuarded("rows", 1).guardFails = true;
  addGuarded("columns", 1, "rows");
  EXPECT_THAT(find(), IsEmpty());
}

TEST_F(Questions, AskAboutALoopThatGotLessThanItCould) {
  addGuarded("rows", 1).guardFails = true;
  addGuarded("columns", 1, "rows").speedups[Threads] = 1.3;
  const std::vector<Question> questions = find();
  ASSERT_THAT(questions, ElementsAre(Field(&Question::region, "rows")));
  EXPECT_NEAR(questions[0].predictedSpeedup, 1.9 / 1.3, 0.01);
}

TEST_F(Questions, LeaveOutWhatNobodyCanKnow) {
  addGuarded("calls", 1).guardFails = true;
  proofs["calls"].conditions[0].question = "";
  EXPECT_THAT(find(), IsEmpty());
}

TEST_F(Questions, ComeHottestFirstAndOnlyWhereHelpersCouldRun) {
  addGuarded("cool", 0.2).guardFails = true;
  addUnguarded("hot", 0.5, "dependence");
  addUnguarded("short", 0.3, "too-short");
  const std::vector<Question> questions = find();
  ASSERT_THAT(questions,
              ElementsAre(Field(&Question::text, chaseQuestion), Field(&Question::region, "cool")));
  EXPECT_EQ(questions[0].backend, "speculation");
  EXPECT_EQ(questions[0].observed, "training saw it false: 'x' is written");
  EXPECT_EQ(report.regions[1].verdict.reasonId, "dependence");
  EXPECT_EQ(report.regions[2].verdict.reason, "'node' is loaded in the loop");
}

TEST_F(Questions, AYesVouchesForTheLoopAndANoRulesItOut) {
  addGuarded("rows", 1).guardFails = true;
  settings.answers[{"rows", "are they?"}] = true;
  EXPECT_EQ(find().size(), 1);
  EXPECT_FALSE(isVouchedFor("rows"));
  settings.answers[{"rows", strideQuestion}] = true;
  EXPECT_THAT(find(), IsEmpty());
  EXPECT_TRUE(isVouchedFor("rows"));
  settings.answers = {{{"rows", "are they?"}, false}};
  EXPECT_THAT(find(), IsEmpty());
  EXPECT_FALSE(isVouchedFor("rows"));
}

TEST_F(Questions, AYesDoesNotOverruleAMeasurement) {
  addGuarded("rows", 1).speedups[Threads] = 0.8;
  settings.answers[{"rows", strideQuestion}] = true;
  find();
  EXPECT_FALSE(isVouchedFor("rows"));
}

TEST_F(Questions, AnAnswerIsStaleWithoutItsLoopOrItsQuestion) {
  addGuarded("rows", 1);
  const QuestionKey moved{"gone", strideQuestion};
  const QuestionKey renamed{"rows", "is pitch >= width?"};
  EXPECT_THAT(
      staleAnswers({{moved, true}, {renamed, false}, {{"rows", strideQuestion}, true}}, proofs),
      ElementsAre(idOf(moved), idOf(renamed)));
}

TEST(Interview, StoresEachAnswerAndAsksNoMoreAboutALoopAfterANo) {
  std::vector<Question> questions;
  for (const std::string text : {"a1", "a2", "b1", "c1", "d1", "e1"})
    questions.push_back({text, text.substr(0, 1), {"a.c", 3}, 0.5, text + "?", "threads", 1.3, ""});
  const ScratchFolder folder;
  const auto file = folder.path() / "parloom.toml";
  std::istringstream input("perhaps\n\n No \r\ns\ny\n");
  std::ostringstream output;
  EXPECT_EQ(interview(questions, file, input, output), 2);
  EXPECT_EQ(readProjectSettings(file).answers,
            (Answers{{{"a", "a1?"}, false}, {{"c", "c1?"}, true}}));
  EXPECT_THAT(output.str(), HasSubstr("[d1] a.c:3: d1?\n"));
  EXPECT_THAT(output.str(), Not(testing::AnyOf(HasSubstr("a2"), HasSubstr("e1"))));
}

} // namespace
} // namespace parloom
