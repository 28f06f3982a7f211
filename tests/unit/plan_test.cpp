#include "feedback/formats/plan.h"
#include "feedback/formats/site_set.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace parloom {
namespace {

using testing::HasSubstr;

Plan examplePlan() {
  Plan plan;
  plan.regions["src/a.c:main/1"] = {{}, 1200, 40, {0, 1, 2, 7}, {9}};
  plan.regions["it's \"b\"/é.c:run/2"] = {{"z", "y"}, 5'000'000'000, 3, {}, {}};
  plan.clones = {"lib.c:work", "_Z1fv"};
  plan.predictors = {{"random.c:next", {3, 4}}, {"random.c:skip", {}}};
  plan.tails = {{"score.c:record", {5, 6}}, {"score.c:visit", {}}};
  return plan;
}

std::string errorFor(const std::string &text) {
  try {
    readPlan(ScratchFolder().write("parloom.plan", text));
  } catch (const FormatError &error) {
    return error.what();
  }
  return "accepted";
}

TEST(Plan, IsReadAsItWasWritten) {
  const ScratchFolder folder;
  for (const Plan &plan : {examplePlan(), Plan()}) {
    writePlan(plan, folder.path() / "plan");
    EXPECT_EQ(readPlan(folder.path() / "plan"), plan);
  }
}

TEST(Plan, EveryTruncationIsRefused) {
  const ScratchFolder folder;
  writePlan(examplePlan(), folder.path() / "plan");
  const std::string text = readFile(folder.path() / "plan");
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    EXPECT_THAT(errorFor(text.substr(0, size)), HasSubstr("parloom.plan:")) << size;
}

TEST(Plan, ANewerVersionIsNamedBeforeAnyUnknownKey) {
  EXPECT_THAT(errorFor("novelty = 1\nversion = 2\n"), HasSubstr(":2: the plan has version 2"));
}

TEST(Plan, FaultsAreNamedWithTheirLine) {
  const auto region = [](const std::string &line) {
    return errorFor("version = 1\n[regions.a]\n" + line + "\n[end]\n");
  };
  EXPECT_THAT(region("haed = '1'"), HasSubstr(":3: unknown key 'haed'"));
  EXPECT_THAT(region("trips = -1"), HasSubstr(":3: 'trips' must not be negative"));
  EXPECT_THAT(region("trips = 'many'"), HasSubstr(":3: 'trips' must be a whole number"));
  EXPECT_THAT(region("siblings = [1]"), HasSubstr(":3: 'siblings' must be a list of strings"));
  EXPECT_THAT(region("tail = '4-2'"), HasSubstr(":3: 'tail' must hold ascending numbers"));
  EXPECT_THAT(region("<<<<<<< HEAD"), HasSubstr(":3: not a valid plan"));
}

TEST(SiteSet, RunsBecomeRanges) { EXPECT_EQ(formatSites({0, 1, 2, 5, 7, 8}), "0-2 5 7-8"); }

TEST(SiteSet, MalformedTextIsRefused) {
  for (const char *text : {"x", "1-", "-1", "1-2-3", "3 2", "1,2", "0-4000000000"})
    EXPECT_FALSE(parseSites(text)) << text;
}

TEST(SiteSet, IsReadAsItWasWritten) {
  EXPECT_TRUE(rc::check([](const std::set<unsigned char> &numbers) {
    const SiteSet sites(numbers.begin(), numbers.end());
    RC_ASSERT((parseSites(formatSites(sites)) == sites));
  }));
}

} // namespace
} // namespace parloom
