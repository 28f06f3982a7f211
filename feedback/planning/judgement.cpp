#include "feedback/planning/judgement.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/loop_candidates.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

/// How far ahead of the program a helper starts, at the least.
constexpr double leadNs = 8e6;
/// Of the training run's time.
constexpr double leastSaving = 0.015;

/// The stop that no window got well past, if there is one.
const Sample::Window *constantStop(const Sample &sample) {
  constexpr std::uint64_t wellPast = 8;
  const Sample::Window *stopped = nullptr;
  for (const Sample::Window &window : sample.windows) {
    if (window.iterations >= (window.stopReason.empty() ? 2 : wellPast))
      return nullptr;
    if (!window.stopReason.empty())
      stopped = &window;
  }
  return stopped;
}

void blame(Verdict &verdict, const Dependence &dependence) {
  const char *other = verdict.kind == "loop" ? "a later iteration" : "a later sibling";
  keepSerial(verdict, "dependence",
             fmt::format("'{}' is written at {} and read at {} by {}", dependence.variable,
                         formatPlace(dependence.from), formatPlace(dependence.to), other),
             fmt::format("most of the work both needs '{0}' and goes into it. Set '{0}' afresh "
                         "before {1} reads it, or compute it apart from the heavy work, or use it "
                         "only after that work",
                         dependence.variable, formatPlace(dependence.to)));
}

} // namespace

Scaling scalingUnderHelpers(const std::vector<std::string> &members, const PlannedRegion &planned,
                            const Partition &partition, const TimeProfile &profile,
                            const Machine &machine) {
  double seconds = 0;
  double largest = 0;
  for (const std::string &member : members) {
    seconds += profile.regions.at(member).seconds;
    largest = std::max(largest, profile.regions.at(member).seconds);
  }
  return {.seconds = seconds,
          .entries = static_cast<double>(profile.regions.at(members[0]).entries),
          .pieces = members.size() > 1 ? seconds / largest : static_cast<double>(planned.trips),
          .head = partition.headShare,
          .tail = partition.tailShare,
          .acceptance = partition.acceptance,
          .stretchSeconds = machine.stretchSeconds};
}

Judge::Judge(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
             std::filesystem::path graphs, const std::filesystem::path &samples)
    : facts(facts), profile(profile), machine(machine), graphs(std::move(graphs)),
      samples(readSamples(samples)), refusals(readRefusals(this->graphs)) {}

Verdict Judge::describe(const std::string &name, const std::vector<std::string> &members) const {
  const RegionFacts &first = facts.regions.at(members.front());
  Verdict verdict;
  verdict.region = name;
  verdict.kind = first.isLoop ? "loop" : "call";
  if (members.size() > 1)
    verdict.kind = "siblings";
  verdict.location = {first.file, first.line};
  for (const std::string &member : members) {
    if (facts.regions.at(member).file == first.file)
      verdict.lastLine = std::max(verdict.lastLine, facts.regions.at(member).lastLine);
    verdict.share += profile.regions.at(member).seconds / profile.seconds;
  }
  verdict.share = std::min(verdict.share, 1.0);
  return verdict;
}

Verdict Judge::ofOther(const std::string &name) const {
  Verdict verdict = describe(name, {name});
  const RegionTime &time = profile.regions.at(name);
  const double seconds = time.seconds / static_cast<double>(time.entries);
  if (!loopPays(seconds, machine))
    keepSerial(verdict, "too-short",
               fmt::format("an entry takes {:.4g} us, too little to pay for {}", seconds * 1e6,
                           seconds < shortestThreadedEntry ? "threads or a helper" : "a helper"),
               "give each entry more work, or train on a larger input");
  else if (verdict.kind == "call")
    keepSerial(verdict, "single-call", "it is one call, with no loop or sibling to share its work");
  else if (!spreadsItsWork(name, profile))
    keepSerial(verdict, "one-iteration", "a single iteration does its work",
               "train on an input for which it repeats");
  else
    keepSerial(verdict, "not-traced", "hotter regions were examined instead");
  return verdict;
}

Judgement Judge::ofCandidate(const std::string &name, const PlannedRegion &planned) const {
  const std::vector<std::string> members = membersOf(name, planned);
  Judgement judgement{describe(name, members), members, planned, {}, {}, 0};
  Verdict &verdict = judgement.verdict;
  const auto sample = samples.find(name);
  if (const auto refusal = refusals.find(name); refusal != refusals.end()) {
    keepSerial(verdict, "unsupported", "it " + refusal->second);
    return judgement;
  }
  if (sample == samples.end() || sample->second.nodes.size() < 2) {
    const bool stopped = sample != samples.end() && !sample->second.windows[0].stopReason.empty();
    keepSerial(verdict, "no-helpers",
               stopped ? "a helper " + sample->second.windows[0].stopReason
                       : "no helper could start there",
               "helpers need a dynamically linked, position-independent program with one thread, "
               "glibc 2.36 with its malloc, no libstdc++ but GCC 12's, no sanitizer and no limit "
               "on its address space");
    return judgement;
  }

  const TracedRegion region(sample->second, members.size() == 1, graphs);
  if (const Sample::Window *stop = constantStop(sample->second)) {
    keepSerial(
        verdict, "untracked",
        fmt::format("it {} at {}", stop->stopReason,
                    formatPlace(region.lineOfNode(stop->stopNode))),
        "move that out of the region; if it is a function of yours, compile it with Parloom");
    return judgement;
  }
  const double skipped = std::clamp(leadNs / static_cast<double>(planned.iterationNs), 1.0,
                                    std::max(static_cast<double>(planned.trips) / 2, 1.0));
  const Partition partition = partitionRegion(region, skipped);
  verdict.head = partition.headLines;
  verdict.tail = partition.tailLines;
  verdict.dependences = partition.dependences;
  judgement.planned.head = partition.head;
  judgement.planned.tail = partition.tail;
  judgement.functions = partition.functions;
  judgement.calleeTails = partition.calleeTails;
  verdict.scaling = scalingUnderHelpers(members, planned, partition, profile, machine);
  judgement.savedSeconds = secondsSaved(speculationName, verdict.scaling, machine.cores);
  verdict.predictedSpeedup = profile.seconds / (profile.seconds - judgement.savedSeconds);

  putInPlan(verdict, speculationName);
  if (!verdict.dependences.empty() && verdict.dependences[0].treatment == "blocks")
    blame(verdict, verdict.dependences[0]);
  else if (sample->second.iterations() == 0)
    keepSerial(verdict, "too-long", "no iteration ended within the time for tracing",
               "train on an input with more and shorter iterations");
  else if (judgement.savedSeconds < leastSaving * profile.seconds)
    keepSerial(verdict, "small-gain",
               fmt::format(
                   "it would gain too little ({:.2f}x predicted; head {:.0f}%, tail {:.0f}%)",
                   verdict.predictedSpeedup, 100 * partition.headShare, 100 * partition.tailShare));
  return judgement;
}

} // namespace parloom
