#include "feedback/incremental/impact.h"
#include "feedback/incremental/recompilation.h"

#include <gmock/gmock.h>

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

namespace parloom {
namespace {

/// main calls run(a, b, 100), which calls kernel(p, q, n), whose loop calls leaf(p).
/// Each is in a file of its own.
class Sketch {
public:
  Sketch() {
    for (const char *symbol : {"main", "run", "kernel", "leaf"}) {
      FunctionFacts &function = program.facts.functions[keyOf(symbol)];
      function.symbol = symbol;
      function.unit = std::string(symbol) + ".c";
      procedure(symbol).code.fingerprint = 1;
    }
    call("main", "run", {{"", {"$0"}}, {"", {"$1"}}, {"100", {}}});
    call("run", "kernel", {{"%0", {"%0"}}, {"%1", {"%1"}}, {"%2", {}}});
    addRegion("kernel", loop).isLoop = true;
    call("kernel", "leaf", {{"%0", {"%0"}}}).parentLoop = loop;
    procedure("kernel").loopBounds = {0};
    procedure("leaf").mod = {"%0"};
    procedure("leaf").use = {"@table"};
  }

  static std::string keyOf(const std::string &symbol) { return symbol + ".c:" + symbol; }
  ProcedureSummary &procedure(const std::string &symbol) {
    return program.procedures[keyOf(symbol)];
  }
  std::vector<ArgumentSummary> &argumentsOfRun() { return procedure("main").calls[0].arguments; }

  RegionFacts &call(const std::string &caller, const std::string &callee,
                    const std::vector<ArgumentSummary> &arguments) {
    std::vector<CallSummary> &calls = procedure(caller).calls;
    calls.push_back({keyOf(caller) + "@" + std::to_string(calls.size()), arguments, true, true});
    RegionFacts &region = addRegion(caller, calls.back().region);
    region.callees = {callee};
    return region;
  }

  const Program &linked() {
    program.link();
    return program;
  }

  static constexpr const char *loop = "kernel.c:kernel#1";
  Program program;

private:
  RegionFacts &addRegion(const std::string &symbol, const std::string &name) {
    program.regions[name];
    RegionFacts &region = program.facts.regions[name];
    region.function = keyOf(symbol);
    region.order = program.regions.size();
    return region;
  }
};

class Recompilation : public testing::Test {
protected:
  std::map<std::string, std::string> named() {
    return RecompilationTest(before.linked(), after.linked()).named();
  }

  /// `leaf` ran and took no time.
  Impact impact() {
    Findings findings;
    findings.heat.heavy = {"main.c:main", "run.c:run", "kernel.c:kernel"};
    findings.heat.ran = findings.heat.heavy;
    findings.heat.ran.insert("leaf.c:leaf");
    findings.hotRegions[Sketch::loop] = {Sketch::loop};
    findings.mentioned = {{"leaf.c", 7}};
    return assessImpact(before.linked(), after.linked(), findings);
  }

  Sketch before;
  Sketch after;
};

TEST_F(Recompilation, NamesNothingWithoutAnEdit) { EXPECT_THAT(named(), IsEmpty()); }

TEST_F(Recompilation, NamesAChangedProcedureAndNotItsCallers) {
  after.procedure("leaf").code.fingerprint = 2;
  EXPECT_THAT(named(), ElementsAre(Pair("leaf.c:leaf", "'leaf' changed")));
}

TEST_F(Recompilation, NamesTheReaderOfAChangedInitializer) {
  before.program.initializers["table"] = 1;
  after.program.initializers["table"] = 2;
  after.procedure("leaf").code.globals = {"table"};
  EXPECT_THAT(named(), ElementsAre(Pair("leaf.c:leaf", "the initial value of 'table' changed")));
}

TEST_F(Recompilation, NamesAllCallersWhenModGrows) {
  after.procedure("leaf").mod.insert("@leaf.c:count");
  EXPECT_THAT(
      named(),
      ElementsAre(Pair("kernel.c:kernel", "the call of 'leaf' in 'kernel' may now write 'count'"),
                  Pair("main.c:main", "the call of 'run' in 'main' may now write 'count'"),
                  Pair("run.c:run", "the call of 'kernel' in 'run' may now write 'count'")));
}

TEST_F(Recompilation, FollowsUseThroughParameters) {
  after.procedure("kernel").use.insert("%1+8");
  EXPECT_EQ(named().at("run.c:run"), "the call of 'kernel' in 'run' may now read parameter 2");
  EXPECT_TRUE(named().contains("main.c:main"));
}

TEST_F(Recompilation, StopsAtACallerThatHadTheEffectAlready) {
  for (Sketch *version : {&before, &after})
    version->procedure("kernel").mod.insert("@count");
  after.procedure("leaf").mod.insert("@count");
  EXPECT_THAT(named(), ElementsAre(Pair("kernel.c:kernel", testing::_)));
}

TEST_F(Recompilation, EndsOnARecursiveWalkOfAList) {
  for (Sketch *version : {&before, &after})
    version->call("leaf", "leaf", {{"", {"%0+8*"}}});
  after.procedure("leaf").use.insert("%0+16");
  EXPECT_EQ(named().size(), 4U);
}

TEST_F(Recompilation, NamesAllCalleesWhenAliasesGrow) {
  after.argumentsOfRun()[1].pointsTo = {"$0+8"};
  EXPECT_THAT(
      named(),
      ElementsAre(Pair("kernel.c:kernel", "parameter 1 of 'kernel' may now alias parameter 2"),
                  Pair("run.c:run", "parameter 1 of 'run' may now alias parameter 2")));
}

TEST_F(Recompilation, SeesAnAliasWithAGlobal) {
  after.argumentsOfRun()[0].pointsTo = {"@table"};
  EXPECT_EQ(named().at("leaf.c:leaf"), "parameter 1 of 'leaf' may now alias 'table'");
}

TEST_F(Recompilation, NamesAllCalleesWhenAConstantIsLost) {
  for (const char *value : {"200", ""}) {
    after.argumentsOfRun()[2].value = value;
    EXPECT_THAT(
        named(),
        ElementsAre(Pair("kernel.c:kernel", "parameter 3 of 'kernel' is no longer always 100"),
                    Pair("run.c:run", "parameter 3 of 'run' is no longer always 100")));
  }
}

TEST_F(Recompilation, LosesAConstantToASecondCaller) {
  after.call("main", "kernel", {{"", {"$0"}}, {"", {"$1"}}, {"7", {}}});
  EXPECT_THAT(named(), ElementsAre(Pair("kernel.c:kernel", testing::HasSubstr("always 100"))));
}

TEST_F(Recompilation, NamesNothingWhenEffectsAndAliasesShrinkAndConstantsGrow) {
  before.procedure("leaf").mod.insert("@count");
  after.procedure("leaf").use.clear();
  before.argumentsOfRun()[0].pointsTo = before.argumentsOfRun()[1].pointsTo = {"$0"};
  before.argumentsOfRun()[2].value = "";
  EXPECT_THAT(named(), IsEmpty());
}

TEST_F(Recompilation, KeepsAHotLoopWhoseFunctionChangedElsewhere) {
  after.procedure("kernel").code.fingerprint = 2;
  after.call("kernel", "puts", {});
  EXPECT_FALSE(impact().needsProfiling());
  after.program.regions[Sketch::loop].code.fingerprint = 2;
  EXPECT_THAT(impact().outdated, ElementsAre(Pair(Sketch::loop, "its code changed")));
}

TEST_F(Recompilation, RedoesAHotLoopForALightCalleeOnlyIfTheReportMentionsIt) {
  after.procedure("leaf").code.fingerprint = 2;
  EXPECT_FALSE(impact().needsProfiling());
  before.procedure("leaf").code.lines["leaf.c"] = {6, 7};
  EXPECT_THAT(impact().outdated, ElementsAre(Pair(Sketch::loop, "'leaf' changed")));
}

TEST_F(Recompilation, RedoesAHotLoopWhoseProofRestsOnOtherEffects) {
  after.program.facts.functions["leaf.c:leaf"].effects = "other";
  EXPECT_FALSE(impact().needsProfiling());
  before.program.facts.functions["leaf.c:leaf"].suitsThreads = true;
  EXPECT_TRUE(impact().outdated.contains(Sketch::loop));
}

TEST_F(Recompilation, TimesAgainOnlyIfAColdLoopGrewMuch) {
  before.procedure("leaf").loopBounds = {10};
  after.procedure("leaf").loopBounds = {12};
  EXPECT_EQ(impact().shift, "");
  after.procedure("leaf").loopBounds = {1000};
  EXPECT_EQ(impact().shift, "'leaf' has a new loop, or a higher bound for one");
}

TEST_F(Recompilation, TimesANewProgram) {
  after.program.facts.functions["other.c:main"].symbol = "main";
  after.program.procedures["other.c:main"];
  EXPECT_TRUE(impact().needsProfiling());
}

TEST(LineMoves, FollowsPlacesAndSentences) {
  Program before;
  Program after;
  before.sources["a.c:f"] = {1, {{"a.c", {10, 12}}}, {}};
  after.sources["a.c:f"] = {1, {{"a.c", {11, 20}}}, {}};
  const LineMoves moves(before, after);
  EXPECT_EQ(moves.follow("a.c", 3), 3U);
  EXPECT_EQ(moves.follow("a.c", 13), 21U);
  EXPECT_EQ(moves.followIn("written at a.c:10, read at data.c:12 and a.c:12"),
            "written at a.c:11, read at data.c:12 and a.c:20");
}

} // namespace
} // namespace parloom
