#include "feedback/training/comparison.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace parloom {
namespace {

std::string difference(const Variants &serial, const std::string &actual) {
  return findDifference(serial, actual).value_or("none");
}

TEST(Comparison, RepeatableOutputMustMatchInEveryByte) {
  EXPECT_EQ(difference({"a\nb\n"}, "a\nb\n"), "none");
  EXPECT_EQ(difference({"a\nb\n"}, "a\nb \n"), R"(line 2 is "b " instead of "b")");
  EXPECT_EQ(difference({"a\nb"}, "a"), R"(line 2 is the end instead of "b")");
  EXPECT_EQ(difference({"a"}, "a\nb"), R"(line 2 is "b" instead of the end)");
  EXPECT_TRUE(rc::check([](const std::string &serial, const std::string &actual) {
    RC_ASSERT(findDifference({serial}, actual).has_value() == (serial != actual));
    RC_ASSERT(findDifference({serial}, serial + "\n").has_value());
  }));
}

TEST(Comparison, OnlyTheUnstableWordsOfALineMayDiffer) {
  const Variants serial{"start\nsum 7 in  1.02 s\nend\n", "start\nsum 7 in 11.07 s\nend\n"};
  EXPECT_EQ(firstUnstableLine(serial), 2);
  EXPECT_EQ(difference(serial, "start\nsum 7 in 0.5 s\nend\n"), "none");
  EXPECT_THAT(difference(serial, "start\nsum 8 in 0.5 s\nend\n"), testing::StartsWith("line 2"));
  EXPECT_THAT(difference(serial, "start\nsum 7 in 0.5 s\nEnd\n"), testing::StartsWith("line 3"));
  EXPECT_THAT(difference(serial, "start\nsum 7 in 0.5 s\n"), testing::StartsWith("line 3"));
}

TEST(Comparison, OfOutputsOfUnstableLengthTheEndsMustMatch) {
  const Variants serial{"start\n10%\n70%\nsum 7", "start\n20%\nsum 7"};
  EXPECT_EQ(difference(serial, "start\nsum 7"), "none");
  EXPECT_EQ(difference(serial, "start\n1%\n2%\n3%\nsum 7"), "none");
  EXPECT_EQ(difference(serial, "start\n5%\nsum 8"), R"(line 3 is "sum 8" instead of "sum 7")");
  EXPECT_EQ(difference(serial, "begin\n5%\nsum 7"), R"(line 1 is "begin" instead of "start")");
  EXPECT_EQ(difference(serial, "start"), R"(line 2 is the end instead of "sum 7")");
}

} // namespace
} // namespace parloom
