#include "feedback/flow/selection.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

using Regions = std::set<std::string>;
using testing::ElementsAre;

/// Takes one second serially. Each parallel region saves its own amount.
struct Program {
  std::map<std::string, double> savings;
  bool helpersWork = true;
  std::function<double(const Regions &)> disturbance = [](const Regions &) { return 0; };
  unsigned runs = 0;

  Selection select(double plainSeconds = 1) {
    std::vector<std::string> names;
    names.reserve(savings.size());
    for (const auto &[name, saving] : savings)
      names.push_back(name);
    return selectRegions(names, plainSeconds, 9, [&](const Regions &parallel) {
      ++runs;
      Measurement measurement{1 + disturbance(parallel), {}};
      for (const std::string &name : parallel) {
        measurement.seconds -= savings[name];
        measurement.statistics[name] = {100, helpersWork ? 50U : 0U, 5, 0,
                                        0.5, 0.5 - savings[name],    ""};
      }
      return measurement;
    });
  }
};

TEST(Selection, KeepsWhatPaysAndDropsTheRest) {
  const Selection selection = Program{{{"a", 0.3}, {"b", -0.1}, {"c", 0.1}, {"d", 0.01}}}.select();
  EXPECT_THAT(selection.kept, ElementsAre("a", "c"));
  EXPECT_NEAR(selection.speedups.at("a"), 1 / 0.7, 1e-9);
  EXPECT_NEAR(selection.speedups.at("b"), 1 / 1.1, 1e-9);
  EXPECT_NEAR(selection.parallelSeconds, 0.6, 1e-9);
}

TEST(Selection, OneDisturbedRunDropsNothing) {
  Program program{{{"a", 0.3}}};
  program.disturbance = [&](const Regions &) { return program.runs == 1 ? 1 : 0; };
  EXPECT_THAT(program.select().kept, ElementsAre("a"));
}

TEST(Selection, ASlowPlainRunMakesNothingLookFast) {
  EXPECT_TRUE((Program{{{"a", 0}}}.select(2).kept.empty()));
}

TEST(Selection, TheCostOfTheTransformedSerialCodeCounts) {
  EXPECT_TRUE((Program{{{"a", 0.1}}}.select(0.8).kept.empty()));
}

TEST(Selection, ASmallGainWithoutHelpersIsNoise) {
  EXPECT_TRUE((Program{{{"a", 0.05}}, false}.select().kept.empty()));
}

TEST(Selection, OfRegionsThatHinderEachOtherTheBestStays) {
  Program program{{{"a", 0.1}, {"b", 0.2}}};
  program.disturbance = [](const Regions &parallel) { return parallel.size() > 1 ? 0.5 : 0; };
  EXPECT_THAT(program.select().kept, ElementsAre("b"));
}

TEST(Selection, ManyRegionsFitTheBudget) {
  Program program;
  for (char name = 'a'; name <= 'p'; ++name)
    program.savings[{name}] = name % 2 == 1 ? 0.05 : -0.01;
  EXPECT_THAT(program.select().kept, ElementsAre("a", "c", "e", "g", "i", "k", "m", "o"));
  EXPECT_LE(program.runs, 9);
}

} // namespace
} // namespace parloom
