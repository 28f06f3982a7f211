#include "tests/unit/loop_program.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

using enum Backend;

class LoopSelecting : public testing::Test, protected LoopProgram {};

TEST_F(LoopSelecting, GivesEachLoopItsFastestBackEndInFewRuns) {
  add("product", 0.4, {{Threads, 1.9}, {Polly, 3}, {ParallelPolly, 5.5}});
  add("stencil", 0.3, {{Threads, 1.9}, {Polly, 0.5}, {ParallelPolly, 0.9}});
  add("solver", 0.2, {{Polly, 1.6}});
  add("copy", 0.1, {{Threads, 1.02}});
  const LoopSelection selection = select();
  EXPECT_EQ(selection.chosen,
            (LoopChoice{{"product", ParallelPolly}, {"stencil", Threads}, {"solver", Polly}}));
  EXPECT_NEAR(selection.results.at("stencil").variants.at(Threads).saving, 0.3 - 0.3 / 1.9, 1e-9);
  EXPECT_LE(runs, 5);
}

TEST_F(LoopSelecting, PrefersThreadsOnANearTie) {
  add("loop", 1, {{Threads, 1.9}, {ParallelPolly, 1.95}});
  EXPECT_EQ(select().chosen, (LoopChoice{{"loop", Threads}}));
}

TEST_F(LoopSelecting, LeavesInnerLoopsUntriedUnderAFastOuterOne) {
  add("outer", 1, {{Threads, 1.95}});
  add("inner", 1, {{Threads, 1.5}}, "outer");
  EXPECT_EQ(select().chosen, (LoopChoice{{"outer", Threads}}));
  EXPECT_EQ(runs, 2);
}

TEST_F(LoopSelecting, TakesInnerLoopsThatTogetherBeatTheOuterOne) {
  add("steps", 1, {{Threads, 1.3}, {Polly, 1.4}});
  add("first", 0.5, {{Threads, 1.8}}, "steps");
  add("second", 0.5, {{Threads, 1.8}}, "steps");
  EXPECT_EQ(select().chosen, (LoopChoice{{"first", Threads}, {"second", Threads}}));
}

TEST_F(LoopSelecting, DoesNotCreditALoopWhoseGuardFailedWithTheGainInside) {
  add("outer", 1, {{Threads, 2}}).guardFails = true;
  add("inner", 1, {{Threads, 1.5}}, "outer");
  EXPECT_EQ(select().chosen, (LoopChoice{{"inner", Threads}}));
  EXPECT_EQ(runs, 2);
}

TEST_F(LoopSelecting, JudgesByWholeRunsWithoutStatistics) {
  hasStatistics = false;
  add("outer", 1, {{Threads, 2}, {Polly, 0.8}}).guardFails = true;
  add("inner", 1, {{Threads, 1.5}}, "outer");
  EXPECT_EQ(select().chosen, (LoopChoice{{"inner", Threads}}));
}

TEST_F(LoopSelecting, DropsOnlyThePollyVariantThatChangesTheResult) {
  add("wrong", 0.6, {{Threads, 1.8}, {Polly, 4}}).pollyIsWrong = true;
  add("right", 0.4, {{Polly, 3}});
  const LoopSelection selection = select();
  EXPECT_EQ(selection.chosen, (LoopChoice{{"wrong", Threads}, {"right", Polly}}));
  EXPECT_TRUE(selection.results.at("wrong").variants.at(Polly).changesResult);
}

TEST_F(LoopSelecting, DisturbedRunsDropNothing) {
  add("loop", 1, {{Threads, 1.9}});
  disturbedRuns = {{2, 2.5}, {3, 2}};
  EXPECT_EQ(select().chosen, (LoopChoice{{"loop", Threads}}));
}

TEST_F(LoopSelecting, ASlowPlainRunMakesNothingLookFast) {
  add("loop", 1, {{Threads, 1}});
  disturbedRuns[1] = 1.3;
  EXPECT_EQ(select().chosen, LoopChoice());
}

TEST_F(LoopSelecting, KeepsToItsBudget) {
  for (char name = 'a'; name <= 'h'; ++name)
    add({name}, 1, {{Threads, 0.9}, {Polly, 1}, {ParallelPolly, 1}},
        name == 'a' ? "" : std::string(1, name - 1));
  EXPECT_EQ(select(5).chosen, LoopChoice());
  EXPECT_EQ(runs, 5);
}

TEST_F(LoopSelecting, UntimedTakesTheOutermostLoopWhoseGuardPassed) {
  add("failing", 1, {{Threads, 2}}).guardFails = true;
  add("slow", 1, {{Threads, 0.5}}, "failing");
  add("fast", 1, {{Threads, 2}}, "slow");
  EXPECT_EQ(selectUntimed().chosen, (LoopChoice{{"slow", Threads}}));
  EXPECT_EQ(runs, 1);
}

} // namespace
} // namespace parloom
