#include "feedback/flow/verifier.h"

#include "feedback/formats/environment.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"

#include <fmt/format.h>

namespace parloom {
namespace {

/// A run this much longer than the serial one is taken to hang.
double limitFor(double serialSeconds) { return 60 + 10 * serialSeconds; }

} // namespace

void Verifier::build(const Plan &plan) {
  say(plan.regions.empty() ? "building the serial program again, since no region pays"
                           : "building with " + counted(plan.regions.size(), "parallel region"));
  writePlan(plan, workspace.draft);
  builder.buildParallel(workspace.draft);
  built = plan;
}

Measurement Verifier::measure(const std::set<std::string> &parallel) {
  std::string serialRegions;
  for (const auto &[name, region] : built.regions)
    if (!parallel.contains(name))
      serialRegions += name + "\n";
  const Outcome outcome =
      trainer.attempt({{environment::serialRegions, serialRegions}}, limitFor(reference.seconds()));
  Measurement measurement{outcome.seconds, readStatistics(workspace.statistics)};
  if (const auto difference = reference.findDifference(outcome))
    askSerialProgram(outcome, *difference);
  say(fmt::format("  same result in {:.2f} s, with {} of {} in parallel", outcome.seconds,
                  parallel.size(), counted(built.regions.size(), "region")));
  return measurement;
}

/// A time stamp can be the same in all of the first serial runs, and move on later.
void Verifier::askSerialProgram(const Outcome &outcome, const std::string &difference) {
  say("  the result differs: " + difference);
  say("building the serial program again, to see whether its own result has changed");
  builder.buildPlain();
  reference.add(trainer.train("the serial program"));
  if (const auto remaining = reference.findDifference(outcome))
    throw Error(fmt::format(
        "the parallel program's result is not the serial program's: {}\n"
        "  If that is a time, an address or a process id, filter it out in the training command.\n"
        "  Otherwise this is a fault in Parloom; the plan that shows it is {}.\n"
        "  The serial program is left in place.",
        *remaining, std::filesystem::proximate(workspace.draft).string()));
  say("  it has, so only what is stable is compared");
  builder.buildParallel(workspace.draft);
}

} // namespace parloom
