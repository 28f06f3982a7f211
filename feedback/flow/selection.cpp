// Other load on the machine only ever adds time. So the best run of each kind counts, and only a
// region that seems not to pay needs another run.
#include "feedback/flow/selection.h"

#include <algorithm>

namespace parloom {
namespace {

using Regions = std::set<std::string>;

/// A gain without any helper's work in the statistics is noise, unless it is this large: they
/// cover only the last process of each command.
constexpr double clearSpeedup = 1.2;
constexpr unsigned mostTries = 3;
/// For the kept regions together.
constexpr unsigned finalRuns = 2;

class Selector {
public:
  Selector(double plainSeconds, unsigned runs, const Measure &measure)
      : plainSeconds(plainSeconds), runsLeft(runs), measure(measure) {}

  Selection select(const std::vector<std::string> &regions,
                   const std::map<std::string, double> &known) {
    const Regions all(regions.begin(), regions.end());
    time(all);
    // The plain build ran a while ago, perhaps under more load than there is now.
    time({});
    Selection selection;
    selection.serialSeconds = serialSeconds();
    selection.statistics = trials[all].best.statistics;

    for (const std::string &region : regions) {
      const double speedup = known.contains(region) && all.size() > 1
                                 ? known.at(region)
                                 : speedupOf(region, selection.statistics[region]);
      selection.speedups[region] = speedup;
      if (speedup >= leastSpeedup)
        selection.kept.insert(region);
    }
    if (!selection.kept.empty() && !payTogether(selection.kept))
      keepBestOnly(selection);

    selection.parallelSeconds =
        selection.kept.empty() ? selection.serialSeconds : trials[selection.kept].best.seconds;
    if (selection.kept.size() == 1)
      selection.speedups[*selection.kept.begin()] = speedup(selection.kept);
    return selection;
  }

private:
  struct Trial {
    Measurement best;
    unsigned runs = 0;
  };

  void time(const Regions &parallel) {
    --runsLeft;
    Measurement measurement = measure(parallel);
    Trial &trial = trials[parallel];
    if (trial.runs++ == 0 || measurement.seconds < trial.best.seconds)
      trial.best = std::move(measurement);
  }

  double serialSeconds() { return std::min(plainSeconds, trials[{}].best.seconds); }

  double speedup(const Regions &parallel) {
    const Trial &trial = trials[parallel];
    return trial.runs == 0 ? 0 : serialSeconds() / trial.best.seconds;
  }

  double speedupOf(const std::string &region, RegionStatistics &statistics) {
    const Regions alone{region};
    while (speedup(alone) < leastSpeedup && trials[alone].runs < mostTries && runsLeft > finalRuns)
      time(alone);
    if (trials[alone].runs == 0) {
      // With no run left for it, the runtime's own clocks decide.
      const double saved = std::min(statistics.savedSeconds(), serialSeconds() / 2);
      return serialSeconds() / (serialSeconds() - saved);
    }
    statistics = trials[alone].best.statistics[region];
    const bool isNoise = statistics.parallelIterations == 0 && speedup(alone) < clearSpeedup;
    return isNoise ? std::min(1.0, speedup(alone)) : speedup(alone);
  }

  bool payTogether(const Regions &regions) {
    while (runsLeft > 0 && trials[regions].runs < mostTries)
      time(regions);
    return speedup(regions) >= leastSpeedup;
  }

  void keepBestOnly(Selection &selection) {
    const Regions best{*std::ranges::max_element(
        selection.kept, {}, [&](const std::string &region) { return speedup({region}); })};
    selection.kept = speedup(best) >= leastSpeedup ? best : Regions();
  }

  double plainSeconds;
  unsigned runsLeft;
  const Measure &measure;
  std::map<Regions, Trial> trials;
};

} // namespace

Selection selectRegions(const std::vector<std::string> &regions, double plainSeconds, unsigned runs,
                        const Measure &measure, const std::map<std::string, double> &known) {
  return Selector(plainSeconds, runs, measure).select(regions, known);
}

} // namespace parloom
