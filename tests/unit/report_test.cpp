#include "feedback/flow/measured_verdicts.h"
#include "feedback/report/explanation.h"
#include "feedback/report/lookup.h"
#include "feedback/report/table.h"
#include "feedback/system/error.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

using testing::HasSubstr;

Report exampleReport() {
  Verdict outer;
  outer.region = "outer";
  outer.kind = "loop";
  outer.location = {"src/a.c", 1};
  outer.lastLine = 8;
  outer.share = 0.9;
  putInPlan(outer, speculationName);
  outer.head = {{"src/a.c", 2}, {"src/random.c", 30}};
  outer.tail = {{"src/a.c", 7}};

  Verdict inner = outer;
  inner.region = "inner";
  inner.location.line = 3;
  inner.lastLine = 6;
  inner.share = 0.8;
  inner.parallel = false;
  inner.backend = "";
  inner.reasonId = "dependence";
  inner.reason = "each step needs 'x'";
  inner.advice = "make 'x' local";
  inner.head = inner.tail = {};
  inner.dependences = {{"flow", "x", {"src/a.c", 5}, {"src/a.c", 4}, 12, "blocks"},
                       {"output", "x", {"src/a.c", 5}, {"src/a.c", 5}, 12, "harmless"},
                       {"output", "scratch", {"src/a.c", 4}, {"src/a.c", 4}, 12, "harmless"}};

  Report report;
  report.regions = {{outer, 1.5, RegionStatistics{100, 40, 7, 1, 0.5, 0.01, "changed"}},
                    {inner, std::nullopt, std::nullopt}};
  report.serialSeconds = 3;
  report.parallelSeconds = 2;
  report.cores = 2;
  return report;
}

std::string regionAt(const std::string &place) {
  try {
    return regionsAt(exampleReport(), parsePlace(place), "/project").at(0).verdict.region;
  } catch (const Error &error) {
    return error.what();
  }
}

TEST(Report, IsReadAsItWasWritten) {
  ScratchFolder folder;
  const std::string text = toJson(exampleReport());
  EXPECT_THAT(text, HasSubstr(R"("measured_speedup": 1.5)"));
  EXPECT_EQ(toJson(readReport(folder.write("report", text))), text);
  EXPECT_THROW(readReport(folder.write("report", text.substr(0, 200))), Error);
  EXPECT_THROW(readReport(folder.write("report", R"({"version": 2})")), Error);
}

TEST(Report, TheTableHasARowForEachRegion) {
  EXPECT_EQ(formatTable(exampleReport()),
            "Region          Share  Speed-up  Verdict\n"
            "src/a.c:1 loop    90%     1.50x  parallel (speculation)\n"
            "src/a.c:3 loop    80%         -  serial: each step needs 'x'\n\n"
            "Same result, 1.50x as fast on 2 cores: training takes 2.00 s instead of 3.00 s.\n");
}

TEST(Report, ADroppedRegionGetsTheMeasuredReason) {
  const auto reasonFor = [](const RegionStatistics &statistics) {
    Report report = exampleReport();
    addSelection(report, {{}, {{"outer", 0.9}}, {{"outer", statistics}}, 3, 3});
    EXPECT_FALSE(report.regions[0].verdict.parallel);
    EXPECT_EQ(report.regions[1].verdict.reasonId, "dependence");
    return report.regions[0].verdict.reasonId;
  };
  EXPECT_EQ(reasonFor({100, 40, 7, 1, 0, 0, ""}), "not-faster");
  EXPECT_EQ(reasonFor({100, 4, 1, 7, 0, 0, "changed"}), "records-refused");
  EXPECT_EQ(reasonFor({}), "no-helper-work");
}

TEST(Report, NoReasonCallsADroppedRegionParallel) {
  Report report = exampleReport();
  Verdict &inner = report.regions[1].verdict;
  keepNested(inner, report.regions[0].verdict);
  addSelection(report, {{}, {{"outer", 0.9}}, {}, 3, 3});
  EXPECT_EQ(inner.reason, "it is part of the region at src/a.c:1, which was tried instead");
}

TEST(Explain, FindsTheInnermostRegionOfALine) {
  EXPECT_EQ(regionAt("/project/src/a.c:1"), "outer");
  EXPECT_EQ(regionAt("src/a.c:3"), "inner");
  EXPECT_EQ(regionAt("a.c:5:11:"), "inner");
  EXPECT_EQ(regionAt("a.c:7"), "outer");
  EXPECT_EQ(regionAt("random.c:30"), "outer");
  EXPECT_EQ(regionAt("a.c:9"),
            "no hot region is at a.c:9; the hot regions are at src/a.c:1, src/a.c:3");
  EXPECT_THAT(regionAt("c/a.c:1"), HasSubstr("no hot region"));
  EXPECT_THAT(regionAt("a.c:x"), HasSubstr("not FILE:LINE"));
}

TEST(Explain, QuotesThePartsAndTheDependence) {
  ScratchFolder folder;
  folder.write("src/a.c", "for (;;) {\r\n  s = next();\r\n  do {\r\n    use(x);\r\n    x = f();\r\n"
                          "  } while (x);\r\n  sum += s;\r\n}\r\n");
  const std::string parallel = explain(exampleReport().regions[0], folder.path());
  EXPECT_THAT(parallel, HasSubstr("skips):\n  src/a.c:2  s = next();\n  src/random.c:30"));
  EXPECT_THAT(parallel, HasSubstr("calls):\n  src/a.c:1, 3-6, 8\n"));
  EXPECT_THAT(parallel, HasSubstr("order):\n  src/a.c:7  sum += s;\n"));

  const std::string serial = explain(exampleReport().regions[1], folder.path());
  EXPECT_THAT(serial, HasSubstr("Advice: make 'x' local"));
  EXPECT_THAT(serial, HasSubstr("'x' is written at src/a.c:5, then read at src/a.c:4"));
  EXPECT_THAT(serial, HasSubstr("src/a.c:5  x = f();"));
  EXPECT_THAT(serial, testing::EndsWith("\nShared, but harmless: 'scratch'\n"));
}

} // namespace
} // namespace parloom
