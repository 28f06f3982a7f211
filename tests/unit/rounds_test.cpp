#include "feedback/timing/rounds.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

TEST(Rounds, ADroppedRegionKeepsItsShare) {
  const TimeProfile first{
      4, 2, {{"outer", {1, 9, 4, {{"", 4}}}}, {"inner", {900, 0, 2, {{"outer", 2}}}}}, {"main"}};
  const TimeProfile second{2, 0, {{"outer", {1, 9, 1.5, {{"", 1.5}}}}}, {}};
  const TimeProfile merged = mergeRounds(mergeRounds({}, first), second);
  EXPECT_EQ(merged.seconds, 2);
  EXPECT_EQ(merged.probeSeconds, 0);
  EXPECT_EQ(merged.regions.at("outer").seconds, 1.5);
  EXPECT_EQ(merged.regions.at("inner").seconds, 1);
  EXPECT_EQ(merged.regions.at("inner").secondsByParent.at("outer"), 1);
  EXPECT_EQ(merged.regions.at("inner").entries, 900);
  EXPECT_THAT(merged.executed, testing::ElementsAre("main"));
}

} // namespace
} // namespace parloom
