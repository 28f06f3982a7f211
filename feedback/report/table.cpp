#include "feedback/report/table.h"

#include "feedback/system/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

std::string nameOf(const Verdict &verdict) {
  return formatPlace(verdict.location) + " " + verdict.kind;
}

std::string outcomeOf(const Verdict &verdict) {
  return verdict.parallel ? describeBackend(verdict.backend) : "serial: " + verdict.reason;
}

std::string rows(const Report &report) {
  std::size_t width = std::string_view("Region").size();
  for (const RegionReport &region : report.regions)
    width = std::max(width, nameOf(region.verdict).size());
  const auto row = [&](const std::string &name, const std::string &share,
                       const std::string &speedup, const std::string &verdict) {
    return fmt::format("{:<{}}  {:>5}  {:>8}  {}\n", name, width, share, speedup, verdict);
  };
  std::string text = row("Region", "Share", "Speed-up", "Verdict");
  for (const RegionReport &region : report.regions)
    text += row(nameOf(region.verdict), fmt::format("{:.0f}%", 100 * region.verdict.share),
                region.measuredSpeedup ? fmt::format("{:.2f}x", *region.measuredSpeedup) : "-",
                outcomeOf(region.verdict));
  return text + "\n";
}

std::string summary(const Report &report) {
  const std::size_t parallel = std::ranges::count_if(
      report.regions, [](const RegionReport &region) { return region.verdict.parallel; });
  if (parallel == 0)
    return report.regions.empty()
               ? "No loop or call takes a notable part of training, so the program stays serial.\n"
               : "No region pays, so the program stays serial.\n";
  if (!report.parallelSeconds)
    return fmt::format("Same result with {}; not timed.\n", counted(parallel, "parallel region"));
  const bool usesMpi = std::ranges::any_of(
      report.regions, [](const RegionReport &region) { return region.verdict.backend == mpiName; });
  return fmt::format("Same result, {:.2f}x as fast on {} {}: training takes {:.2f} s instead of "
                     "{:.2f} s.\n",
                     report.serialSeconds / *report.parallelSeconds, report.cores,
                     usesMpi ? "ranks, with the start of mpirun" : "cores", *report.parallelSeconds,
                     report.serialSeconds);
}

} // namespace

std::string formatTable(const Report &report) {
  std::string text = (report.regions.empty() ? "" : rows(report)) + summary(report);
  if (report.hasOtherThreads)
    text += "The program also works on threads of its own. Only the main thread is examined, and "
            "its waits count as work.\n";
  if (report.predatesEdit)
    text += "That was before an edit to cold code; `parloom build --full` measures again.\n";
  for (const std::string &place : report.unstable)
    text += "The serial program differs between its own runs in " + place +
            "; only what is stable was compared.\n";
  if (!report.questions.empty())
    text += fmt::format("`parloom ask` has {}.\n", counted(report.questions.size(), "question"));
  if (!report.staleAnswers.empty())
    text += fmt::format("Stale in parloom.toml: {}; see `parloom ask --answers`.\n",
                        counted(report.staleAnswers.size(), "answer"));
  return text;
}

} // namespace parloom
