#include "feedback/report/explanation.h"

#include "feedback/report/proof_explanation.h"
#include "feedback/report/source_lines.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fs = std::filesystem;

namespace parloom {
namespace {

std::string sourceText(const SourceLine &place, const fs::path &root) {
  SourceLines sources(root);
  const std::string_view line = sources.at(place).value_or("");
  return printable(line.substr(std::min(line.size(), line.find_first_not_of(" \t"))));
}

std::string quote(const std::set<SourceLine> &places, const fs::path &root,
                  const char *indent = "  ") {
  std::string text;
  for (const SourceLine &place : places)
    text += fmt::format("{}{}  {}\n", indent, formatPlace(place), sourceText(place, root));
  return text;
}

/// The region's own lines outside its head and tail, as ranges.
std::string bodyLines(const Verdict &verdict) {
  std::set<SourceLine> taken(verdict.head.begin(), verdict.head.end());
  taken.insert(verdict.tail.begin(), verdict.tail.end());
  const std::string &file = verdict.location.file;
  const unsigned last = std::max(verdict.location.line, verdict.lastLine);
  std::string text;
  for (unsigned line = verdict.location.line; line <= last; ++line) {
    if (taken.contains({file, line}))
      continue;
    text += (text.empty() ? file + ":" : ", ") + std::to_string(line);
    const unsigned first = line;
    while (line < last && !taken.contains({file, line + 1}))
      ++line;
    if (line != first)
      text += "-" + std::to_string(line);
  }
  return text.empty() ? "the rest of those lines" : text;
}

std::string parts(const Verdict &verdict, const fs::path &root) {
  const auto quoteOrNone = [&](const std::vector<SourceLine> &lines) {
    return lines.empty() ? "  none\n" : quote({lines.begin(), lines.end()}, root);
  };
  return "\nHead (a helper recomputes it for the work that it skips):\n" +
         quoteOrNone(verdict.head) + "Body (runs in parallel, with all that it calls):\n  " +
         bodyLines(verdict) + "\nTail (the program replays it in order):\n" +
         quoteOrNone(verdict.tail);
}

std::string describeTreatment(const std::string &treatment) {
  static const std::map<std::string, std::string> sentences{
      {"blocks", "keeps the region serial"},
      {"counter", "a counter, added up afterwards"},
      {"head", "recomputed in the head"},
      {"rare", "rare; the program redoes the work that it spoils"},
      {"tail", "replayed in the tail"}};
  const auto found = sentences.find(treatment);
  return found == sentences.end() ? treatment : found->second;
}

/// Takes them out of `all`, and names the variables that have no other dependence.
std::string harmlessOnes(std::vector<Dependence> &all) {
  std::set<std::string> variables;
  for (const Dependence &dependence : all)
    variables.insert(dependence.variable);
  std::erase_if(all, [](const Dependence &each) { return each.treatment == "harmless"; });
  for (const Dependence &dependence : all)
    variables.erase(dependence.variable);
  if (variables.empty())
    return "";
  return fmt::format("\nShared, but harmless: '{}'\n", fmt::join(variables, "', '"));
}

std::string dependences(std::vector<Dependence> all, const fs::path &root) {
  const std::string harmless = harmlessOnes(all);
  const auto blocks = [](const Dependence &each) { return each.treatment == "blocks"; };
  std::ranges::sort(all, {}, [&](const Dependence &each) {
    return std::tuple(!blocks(each), each.from, each.to, each.variable, each.kind);
  });
  std::string text = all.empty() ? "" : "\nDependences:\n";
  for (const Dependence &dependence : all) {
    text +=
        fmt::format("  '{}' is {} at {}, then {} at {} ({}, seen {}x): {}\n", dependence.variable,
                    dependence.kind == "anti" ? "read" : "written", formatPlace(dependence.from),
                    dependence.kind == "flow" ? "read" : "written", formatPlace(dependence.to),
                    dependence.kind, dependence.count, describeTreatment(dependence.treatment));
    if (blocks(dependence))
      text += quote({dependence.from, dependence.to}, root, "      ");
  }
  return text + harmless;
}

std::string measurements(const RegionReport &region) {
  std::string text;
  if (region.measuredSpeedup)
    text +=
        fmt::format("Alone in parallel, it made training {:.2f}x as fast ({:.2f}x predicted).\n",
                    *region.measuredSpeedup, region.verdict.predictedSpeedup);
  if (const auto &counts = region.statistics)
    text += fmt::format("Helpers ran {} of {} iterations; records: {} accepted, {} refused.\n",
                        counts->parallelIterations, counts->iterations, counts->accepted,
                        counts->refused);
  if (region.statistics && !region.statistics->lastRefusal.empty())
    text +=
        fmt::format("The last helper whose work was lost {}.\n", region.statistics->lastRefusal);
  return text;
}

std::string distribution(const RegionReport &region) {
  std::string text = fmt::format("{}\n", fmt::join(region.phases, "\n"));
  if (const auto &counts = region.statistics; counts && counts->distributedEntries != 0)
    text += fmt::format("In training {} of {} entries were distributed. They sent {} bytes in {} "
                        "messages, and serial code gathered {} bytes.\n",
                        counts->distributedEntries, counts->entries, counts->sentBytes,
                        counts->messages, counts->gatheredBytes);
  return text;
}

} // namespace

std::string explain(const RegionReport &region, const fs::path &root) {
  const Verdict &verdict = region.verdict;
  std::string text = fmt::format("{}: {}, {:.0f}% of training, {}\n", formatPlace(verdict.location),
                                 verdict.kind, 100 * verdict.share,
                                 verdict.parallel ? describeBackend(verdict.backend) : "serial");
  if (!verdict.parallel)
    text += fmt::format("Reason: {} [{}]\n", verdict.reason, verdict.reasonId);
  if (!verdict.advice.empty())
    text += "Advice: " + verdict.advice + "\n";
  if (region.proof)
    text += explainProof(region);
  if (!region.phases.empty())
    return text + distribution(region);
  if (verdict.parallel ? verdict.backend == speculationName : region.measuredSpeedup.has_value())
    text += measurements(region) + parts(verdict, root);
  return text + dependences(verdict.dependences, root);
}

} // namespace parloom
