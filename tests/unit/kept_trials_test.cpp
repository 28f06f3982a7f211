#include "feedback/flow/kept_trials.h"
#include "feedback/flow/loop_selection.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

TimeProfile profileOf(double seconds, std::uint64_t iterationsOfB) {
  TimeProfile profile;
  profile.seconds = seconds;
  profile.regions["a"] = {1, 100, 0.5, {{"", 0.5}}};
  profile.regions["b"] = {1, iterationsOfB, 0.4, {{"", 0.4}}};
  return profile;
}

TEST(KeptTrials, AreThoseOfUnaffectedRegionsThatDoTheSameWork) {
  Report report;
  for (const char *name : {"a", "b"}) {
    RegionReport &region = report.regions.emplace_back();
    region.verdict.region = name;
    region.measuredSpeedup = 1.25;
  }
  Plan unaffected;
  unaffected.regions = {{"a", {}}, {"b", {}}};
  const KeptTrials kept = trialsToKeep(report, unaffected, profileOf(1, 100), profileOf(2, 200));
  ASSERT_EQ(kept.speedups.size(), 1U);
  EXPECT_NEAR(kept.speedups.at("a"), 2 / 1.8, 1e-9);

  unaffected.regions.erase("a");
  EXPECT_TRUE(
      trialsToKeep(report, unaffected, profileOf(1, 100), profileOf(2, 200)).speedups.empty());
}

TEST(KeptTrials, SpareARegionItsOwnRun) {
  std::set<std::set<std::string>> tried;
  const Measure measure = [&](const std::set<std::string> &parallel) {
    tried.insert(parallel);
    return Measurement{1 - 0.25 * static_cast<double>(parallel.size()), {}};
  };
  const Selection selection = selectRegions({"a", "b"}, 1, 9, measure, {{"a", 1.3}});
  EXPECT_THAT(selection.kept, testing::ElementsAre("a", "b"));
  EXPECT_FALSE(tried.contains({"a"}));
  EXPECT_TRUE(tried.contains({"b"}));
}

TEST(KeptTrials, SpareALoopItsVariants) {
  PlannedLoops loops;
  loops["a"].backends = {Backend::Polly, Backend::ParallelPolly};
  KeptVariants kept;
  kept["a"][Backend::Polly].saving = 0.8;
  kept["a"][Backend::ParallelPolly].saving = 0.3;
  const MeasureLoops measure = [](const LoopChoice &choice) {
    EXPECT_TRUE(choice.empty());
    return Measurement{1, {}};
  };
  EXPECT_EQ(selectLoops(loops, profileOf(1, 100), 2, 8, measure, kept).chosen,
            LoopChoice({{"a", Backend::Polly}}));
}

} // namespace
} // namespace parloom
