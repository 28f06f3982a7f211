#include "feedback/planning/scaling.h"
#include "feedback/prediction/growth.h"
#include "feedback/prediction/summation.h"

#include <gtest/gtest.h>

#include <cmath>

namespace parloom {
namespace {

using Kind = Formula::Kind;

std::vector<Observation> observe(auto law, double first = 100, double step = 50) {
  std::vector<Observation> all;
  all.reserve(7);
  for (int at = 0; at < 7; ++at)
    all.push_back({first + at * step, law(first + at * step)});
  return all;
}

TEST(Growth, ContinuesAPolynomialExactly) {
  EXPECT_EQ(continuePolynomial(observe([](double n) { return n * (n - 1) * (n - 2) / 6; }), 3000),
            4'495'501'000.0);
  EXPECT_FALSE(
      continuePolynomial(observe([](double n) { return std::floor(n * std::log(n)); }), 3000));
}

TEST(Growth, FitsOtherLaws) {
  const auto sorting = [](double n) { return 3 * n * std::log(n); };
  EXPECT_NEAR(fitGrowth(observe(sorting), 1e5).value / sorting(1e5), 1, 0.03);
  EXPECT_NEAR(fitGrowth(observe([](double n) { return std::exp2(n) - 1; }, 10, 1), 30).value /
                  std::exp2(30),
              1, 0.01);
}

/// for (i = 0; i < n; i++) for (j = 0; j < i; j++)
FunctionSegments triangle() {
  return {"f",
          {{1, 2, noLoop, {}, {{Kind::Value, 7}}, {}}, {3, 4, 0, {}, {{Kind::Counter, 0}}, {}}},
          {}};
}

TEST(Summation, SumsATriangle) {
  EXPECT_EQ(sumIterations(triangle(), 1, {}, {{7, 1000}}), 499'500);
  EXPECT_NEAR(sumIterations(triangle(), 1, {}, {{7, 1'000'000'000}}) / 5e17, 1, 1e-4);
}

TEST(Summation, TakesABranchByTheRangeOfItsCounter) {
  const Formula isLow{Kind::Less, 0, {{Kind::Counter, 1}, {Kind::Constant, 1000}}};
  EXPECT_NEAR(sumIterations(triangle(), 1, {isLow}, {{7, 4000}}) / 3.5e6, 1, 0.01);
}

TEST(Summation, KnowsWhatIsNotTied) {
  EXPECT_TRUE(hasTiedBounds(1, triangle(), {{7, 10}}));
  EXPECT_FALSE(hasTiedBounds(1, triangle(), {}));
}

TEST(Scaling, ApproachesTheSerialRemainder) {
  ProgramScaling program{10, {{"threads", {.seconds = 9, .pieces = 1e6}}}};
  EXPECT_DOUBLE_EQ(program.secondsOn(1), 10);
  EXPECT_DOUBLE_EQ(program.serialRemainder(), 1);
  EXPECT_NEAR(program.secondsOn(128), 1.07, 0.01);
  program.calibrate(2, 6.5);
  EXPECT_NEAR(program.secondsOn(2), 6.5, 1e-3);
}

} // namespace
} // namespace parloom
