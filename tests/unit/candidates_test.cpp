#include "feedback/planning/loop_candidates.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Key;

class Candidates : public testing::Test {
protected:
  Candidates() {
    profile.seconds = 1;
    define("main.c", "main");
  }

  FunctionFacts &define(const std::string &unit, const std::string &symbol) {
    FunctionFacts &function = facts.functions[unit + ":" + symbol];
    function.unit = unit;
    function.symbol = symbol;
    profile.executed.insert(unit + ":" + symbol);
    return function;
  }

  /// A region of main. Without iterations it is a call.
  RegionFacts &add(const std::string &name, double seconds, std::uint64_t entries,
                   std::uint64_t iterations, const std::string &parent = "") {
    profile.regions[name] = {entries, iterations, seconds, {{parent, seconds}}};
    RegionFacts &region = facts.regions[name];
    region.isLoop = iterations != 0;
    region.function = "main.c:main";
    region.parentLoop = parent;
    region.order = facts.regions.size();
    return region;
  }

  [[nodiscard]] Plan choose() const { return chooseCandidates(facts, profile, {2, 0.0005}); }

  ProgramFacts facts;
  TimeProfile profile;
};

TEST_F(Candidates, AreJudgedByTheirTimePerEntry) {
  add("outer", 1, 1, 1000);
  add("inner", 0.9, 1000, 50'000, "outer");
  const Plan plan = choose();
  ASSERT_THAT(plan.regions, ElementsAre(Key("outer")));
  EXPECT_EQ(plan.regions.at("outer").trips, 1000U);
  EXPECT_EQ(plan.regions.at("outer").iterationNs, 1'000'000U);
}

TEST_F(Candidates, ExcludeALoopWithOneHeavyIteration) {
  add("arguments", 1, 1, 3);
  add("compress", 0.99, 1, 0, "arguments");
  EXPECT_THAT(choose().regions, IsEmpty());
}

TEST_F(Candidates, GroupSiblingsWithoutTheSmallOnes) {
  add("first", 0.5, 1, 0);
  add("small", 0.01, 1, 0);
  add("second", 0.4, 1, 100);
  const Plan plan = choose();
  ASSERT_THAT(plan.regions, ElementsAre(Key("first+"), Key("second")));
  EXPECT_THAT(plan.regions.at("first+").siblings, ElementsAre("second"));
}

TEST_F(Candidates, ListOnlyTheClonesThatNoFileFindsByItself) {
  add("loop", 1, 1, 100).callees = {"near"};
  define("main.c", "near").callees = {"far"};
  define("far.c", "far").callees = {"beside"};
  define("far.c", "beside").callsIndirectly = true;
  define("table.c", "pointedTo").addressTaken = true;
  define("table.c", "unused");
  const Plan plan = choose();
  EXPECT_THAT(plan.clones, ElementsAre("far.c:far", "table.c:pointedTo"));
  EXPECT_THAT(withoutRegions(plan, {"loop"}, facts, profile).clones, IsEmpty());
}

TEST_F(Candidates, ForProofsAreTheHotLoopsThatAreLongEnoughForThreads) {
  add("short", 0.5, 10'000, 5'000'000).callees = {"near"};
  add("tiny", 0.4, 1'000'000, 5'000'000).callees = {"other"};
  add("cold", 0.001, 1, 100);
  define("main.c", "near") = {"near", "main.c", true, false, false, {"far"}, "reads 0\n"};
  define("far.c", "far").effects = "writes 0\n";
  define("far.c", "other").effects = "writes 1\n";
  const Plan plan = choose();
  ASSERT_THAT(plan.loops, ElementsAre(Key("short")));
  EXPECT_EQ(plan.loops.at("short"), (PlannedLoop{AllowedBackends().forLoops, 50'000, 500}));
  EXPECT_THAT(plan.summaries, ElementsAre(testing::Pair("far.c:far", "writes 0\n")));
  EXPECT_EQ(chooseCandidates(facts, profile, {2, 0.0005}, {true, {}}), Plan());
}

TEST_F(Candidates, AreNotTracedInsideALoopThatIsSafeOnAnyInput) {
  add("safe", 0.6, 1, 10);
  add("inside", 0.6, 10, 1000, "safe");
  add("guarded", 0.4, 2, 100);
  LoopProofs proofs;
  proofs["safe"].region = "safe";
  proofs["safe"].safety = Safety::Safe;
  proofs["guarded"].region = "guarded";
  proofs["guarded"].safety = Safety::Conditional;
  proofs["guarded"].conditions = {{"n > 0", "is n > 0?"}};
  Plan plan = choose();
  ASSERT_EQ(plan.regions.size(), 3);
  leaveToThreads(plan, proofs, profile);
  EXPECT_THAT(plan.regions, ElementsAre(Key("guarded")));
}

} // namespace
} // namespace parloom
