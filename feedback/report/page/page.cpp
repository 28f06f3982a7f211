#include "feedback/report/page/page.h"

#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/report/open_questions.h"
#include "feedback/report/outlook.h"
#include "feedback/report/source_lines.h"
#include "feedback/tuning/space.h"
#include "feedback/tuning/trials.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {
namespace {

constexpr unsigned mostCores = 128;
constexpr unsigned longestExcerpt = 150;
constexpr std::size_t longestLine = 400;

std::string textOf(const json &value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// By file and line: the regions, and the surroundings of all places that they name.
json excerptsFor(const Report &report, const fs::path &root) {
  SourceLines sources(root);
  json excerpts = json::object();
  const auto add = [&](const SourceLine &first, unsigned last) {
    for (SourceLine place{first.file, std::max(2U, first.line) - 1}; place.line <= last + 1;
         ++place.line)
      if (const auto line = sources.at(place))
        excerpts[place.file][std::to_string(place.line)] = line->substr(0, longestLine);
  };
  for (const RegionReport &region : report.regions) {
    const Verdict &verdict = region.verdict;
    add(verdict.location, std::clamp(verdict.lastLine, verdict.location.line,
                                     verdict.location.line + longestExcerpt));
    for (const auto *places : {&verdict.head, &verdict.tail})
      for (const SourceLine &place : *places)
        add(place, place.line);
    for (const Dependence &dependence : verdict.dependences)
      for (const SourceLine *place : {&dependence.from, &dependence.to})
        add(*place, place->line);
  }
  return excerpts;
}

json outlookOf(const Report &report) {
  const ProgramScaling program = scalingOf(report);
  json speedups = json::array();
  for (unsigned cores = 1; cores <= mostCores; ++cores)
    speedups.push_back(report.serialSeconds / program.secondsOn(cores));
  json blockers = json::array();
  for (const auto &[region, gain, gainOnMany] : blockersOf(report))
    blockers.push_back(
        {{"region", region->verdict.region}, {"gain", gain}, {"gain_on_many", gainOnMany}});
  return {{"speedups", speedups},
          {"remainder", program.serialRemainder() / report.serialSeconds},
          {"many_cores", manyCores},
          {"blockers", blockers}};
}

/// Empty unless tuning had a measure of quality.
json frontOf(const Workspace &workspace) {
  json front = json::array();
  if (const auto trials = readTrials(workspace.trials); trials && trials->hasQuality)
    for (const Trial *trial : trials->front())
      front.push_back({{"speedup", trials->all.front().seconds.front() / trial->seconds.front()},
                       {"quality", trial->quality},
                       {"choice", describe(trial->tuning)},
                       {"chosen", trial->tuning == trials->chosen}});
  return front;
}

} // namespace

void writeTimeTree(const ProgramFacts &facts, const TimeProfile &profile,
                   const Workspace &workspace) {
  json regions = json::object();
  for (const auto &[name, time] : profile.regions) {
    const auto region = facts.regions.find(name);
    if (region == facts.regions.end() || time.entries == 0)
      continue;
    json shares = json::object();
    for (const auto &[parent, seconds] : time.secondsByParent)
      shares[parent] = seconds / profile.seconds;
    regions[name] = {{"kind", region->second.isLoop ? "loop" : "call"},
                     {"file", region->second.file},
                     {"line", region->second.line},
                     {"entries", time.entries},
                     {"under", shares}};
  }
  replaceFile(workspace.timeTree, textOf(regions));
}

std::string formatPage(const Workspace &workspace, const std::string &token) {
  Report report = readReport(workspace.report);
  report.questions =
      openQuestions(report.questions, readProjectSettings(workspace.settings).answers);
  const json times = json::parse(readFile(workspace.timeTree), nullptr, false);
  const json data{{"project", workspace.root.filename()},
                  {"report", json::parse(toJson(report))},
                  {"times", times.is_object() ? times : json::object()},
                  {"sources", excerptsFor(report, workspace.root)},
                  {"outlook", outlookOf(report)},
                  {"front", frontOf(workspace)},
                  {"token", token}};
  // Within a script element, only "<" can end the data.
  std::string escaped;
  for (const char letter : textOf(data))
    escaped += letter == '<' ? std::string("\\u003c") : std::string(1, letter);

  const fs::path folder = installation::templates() / "report";
  std::string scripts;
  for (const char *name : {"elements.js", "picture.js", "source.js", "charts.js", "page.js"})
    scripts += readFile(folder / name);
  std::string page = readFile(folder / "page.html");
  // The data go in last, so that nothing in them is taken for a mark.
  for (const auto &[mark, text] :
       {std::pair<std::string, std::string>("@STYLE@", readFile(folder / "page.css")),
        {"@SCRIPTS@", scripts},
        {"@DATA@", escaped}})
    page.replace(page.find(mark), mark.size(), text);
  return page;
}

} // namespace parloom
