#include "feedback/planning/scaling.h"

#include "feedback/formats/plan.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// How much slower a helper runs than plain code, typically.
constexpr double trackingSlowdown = 1.3;
/// Helpers are started anew after about this long.
constexpr double roundSeconds = 0.256;
/// To start and join two threads, and the part of a core that each then gives.
constexpr double entrySeconds = 2e-6;
constexpr double threadEfficiency = 0.95;

double savedByHelpers(const Scaling &scaling, unsigned cores, double pace) {
  const double helpers = cores - 1;
  const double lead = helpers * (1 - scaling.head) / (trackingSlowdown / pace + scaling.tail);
  // On average, half of a last iteration runs alone.
  const double handedOver =
      std::min(lead / (1 + lead) * (1 - 0.5 / scaling.pieces), 1 - 1 / scaling.pieces);
  const double saved = scaling.seconds * handedOver * (1 - scaling.tail) * scaling.acceptance;
  const double rounds = std::max(scaling.entries, (scaling.seconds - saved) / roundSeconds);
  return saved - rounds * helpers * scaling.stretchSeconds;
}

double savedByThreads(const Scaling &scaling, unsigned cores, double pace) {
  const double longestPart =
      std::ceil(scaling.pieces / cores) / scaling.pieces / (threadEfficiency * pace);
  return scaling.seconds * (1 - longestPart / scaling.serialGain) -
         scaling.entries * entrySeconds * std::log2(cores);
}

} // namespace

double secondsSaved(std::string_view backend, const Scaling &scaling, unsigned cores, double pace) {
  if (cores == 1 || backend == nameOf(Backend::Polly))
    return scaling.seconds * (1 - 1 / scaling.serialGain);
  return backend == speculationName ? savedByHelpers(scaling, cores, pace)
                                    : savedByThreads(scaling, cores, pace);
}

double ProgramScaling::secondsOn(unsigned cores) const {
  double saved = 0;
  for (const auto &[backend, scaling] : regions) {
    double best = 0;
    for (unsigned used = 1; used <= cores; ++used)
      best = std::max(best, secondsSaved(backend, scaling, used, pace));
    saved += scaling.reach * best;
  }
  // Regions that overlap unnoticed must not save more than there is.
  return std::max(serialSeconds - saved,
                  serialRemainder() + (serialSeconds - serialRemainder()) / (8.0 * cores));
}

double ProgramScaling::serialRemainder() const {
  double remainder = serialSeconds;
  for (const auto &[backend, scaling] : regions)
    remainder -=
        scaling.reach * scaling.seconds *
        (backend == nameOf(Backend::Polly) ? 1 - 1 / scaling.serialGain : 1 - scaling.tail);
  return std::max(remainder, 0.0);
}

void ProgramScaling::calibrate(unsigned cores, double measuredSeconds) {
  double slowest = 0.4;
  double fastest = 2;
  for (int round = 0; round < 20; ++round) {
    pace = (slowest + fastest) / 2;
    (secondsOn(cores) > measuredSeconds ? slowest : fastest) = pace;
  }
}

} // namespace parloom
