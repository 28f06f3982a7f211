#include "feedback/check/speed_floor.h"
#include "feedback/formats/spelling.h"
#include "feedback/formats/unit_name.h"

#include <gtest/gtest.h>

namespace parloom {
namespace {

TEST(SpeedFloor, OnlyAMissBeyondTheNoiseFails) {
  EXPECT_TRUE(isClearlyUnder(1.5, {1.0, 1.0}, {0.8, 0.8}));
  EXPECT_FALSE(isClearlyUnder(1.5, {1.0, 1.0}, {0.675, 0.675}));
  EXPECT_FALSE(isClearlyUnder(1.5, {1.0, 1.0}, {0.8, 1.1, 3.0}));
  EXPECT_FALSE(isClearlyUnder(1.5, {1.0, 1.0}, {2.0, 2.0, 0.5}));
}

TEST(Spelling, NamesTheNearestWordAndAllOthers) {
  EXPECT_EQ(describeUnknown("key", "Trip", {"head", "trips", "tail"}),
            "unknown key 'Trip'; did you mean 'trips'? The choices are 'head', 'trips' and 'tail'");
}

TEST(UnitName, IsTheSameInEveryBuildFolder) {
  EXPECT_EQ(unitNameOf("/p/src/a.c", "/p", "/p/out"), "src/a.c");
  EXPECT_EQ(unitNameOf("/p/out/made.c", "/p", "/p/out"), "$build/made.c");
  EXPECT_EQ(unitNameOf("/elsewhere/made.c", "/p", "/elsewhere"), "$build/made.c");
  EXPECT_EQ(unitNameOf("/p/a.c", "/p", "/p"), "a.c");
}

} // namespace
} // namespace parloom
