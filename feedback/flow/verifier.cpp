#include "feedback/flow/verifier.h"

#include "feedback/formats/environment.h"
#include "feedback/system/progress.h"
#include "feedback/timing/machine.h"

#include <fmt/format.h>

#include <utility>

namespace parloom {
namespace {

/// A run this much longer than the serial one is taken to hang.
double limitFor(double serialSeconds) { return 60 + 10 * serialSeconds; }

std::string describe(const LoopChoice &loops) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto &[name, backend] : loops)
    ++counts[nameOf(backend)];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto &[backend, count] : counts)
    parts.push_back(fmt::format("{} for {}", backend, counted(count, "loop")));
  return parts.empty() ? "all loops as written" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe(const Plan &plan) {
  if (plan.mpi)
    return counted(plan.mpi->nests.size(), "nest") + " for MPI";
  if (plan.loops.empty())
    return counted(plan.regions.size(), "parallel region");
  const std::string loops = counted(plan.loops.size(), "proved loop");
  return plan.regions.empty()
             ? loops
             : loops + " and " + counted(plan.regions.size(), "speculative region");
}

} // namespace

std::set<std::string> speculativeRegionsOf(const Plan &plan) {
  std::set<std::string> names;
  for (const auto &[name, region] : plan.regions)
    names.insert(name);
  return names;
}

void Verifier::build(const Plan &plan) {
  if (built == plan)
    return;
  Plan tuned = plan;
  tuned.tuning = tuning;
  say(tuned == Plan() ? "building the serial program again, since no region pays"
                      : "building with " + describe(plan) +
                            (tuning == Tuning() ? "" : " and what `parloom tune` chose"));
  writePlan(tuned, workspace.draft);
  builder.buildParallel(workspace.draft);
  built = plan;
  ranAsPlanned = false;
}

Measurement Verifier::measure(const std::set<std::string> &parallel,
                              const std::optional<LoopChoice> &loops) {
  std::string serialRegions;
  for (const auto &[name, region] : built->regions)
    if (!parallel.contains(name))
      serialRegions += name + "\n";
  Variables variables{{environment::serialRegions, serialRegions}};
  if (built->mpi)
    variables[environment::mpiLaunch] = std::to_string(availableCores());
  if (loops) {
    std::string &lines = variables[environment::loopBackends].emplace();
    for (const auto &[name, backend] : *loops)
      lines += fmt::format("{} {}\n", nameOf(backend), name);
  }
  const Outcome outcome = trainer.attempt(variables, limitFor(reference.seconds()));
  Measurement measurement{outcome.seconds, readStatistics(workspace.statistics)};
  if (const auto difference = reference.findDifference(outcome))
    askSerialProgram(outcome, *difference);
  ranAsPlanned |= serialRegions.empty() && !loops;

  std::string setup = loops ? describe(*loops) : describe(*built);
  if (!built->regions.empty())
    setup = fmt::format("helpers allowed in {} of {}", parallel.size(),
                        counted(built->regions.size(), "region"));
  say(fmt::format("  same result in {:.2f} s, with {}", outcome.seconds, setup));
  return measurement;
}

/// A time stamp can be the same in all of the first serial runs, and move on later.
void Verifier::askSerialProgram(const Outcome &outcome, const std::string &difference) {
  say("  the result differs: " + difference);
  say("building the serial program again, to see whether its own result has changed");
  std::optional<Plan> plan = std::exchange(built, std::nullopt);
  builder.buildPlain();
  reference.add(trainer.train("the serial program"));
  if (const auto remaining = reference.findDifference(outcome))
    throw WrongResult(fmt::format(
        "the parallel program's result is not the serial program's: {}\n"
        "  If that is a time, an address or a process id, filter it out in the training command.\n"
        "  Otherwise this is a fault in Parloom; {}, copied to parloom.plan, shows it.\n"
        "  The serial program is left in place.",
        *remaining, std::filesystem::proximate(workspace.draft).string()));
  say("  it has, so only what is stable is compared");
  builder.buildParallel(workspace.draft);
  built = std::move(plan);
}

} // namespace parloom
