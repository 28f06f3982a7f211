// The runtime times every planned loop in every run, so one run measures many variants. A time
// counts only if no loop around it had the cores. Other load only ever adds time, so the best
// counts. Statistics can be missing, as after _exit; such loops share what the whole run gained.
// Or they cover only a command's last process; then that stands for all.
#include "feedback/flow/loop_trials.h"

#include <algorithm>
#include <limits>

namespace parloom {
namespace {

constexpr double negligible = 0.1;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

const RegionStatistics *statisticsOf(const std::string &loop, const LoopTrial &trial) {
  if (!trial.measurement)
    return nullptr;
  const auto found = trial.measurement->statistics.find(loop);
  const bool isKnown = found != trial.measurement->statistics.end() && found->second.entries != 0;
  return isKnown ? &found->second : nullptr;
}

Nesting::Weights reachesIn(const LoopTrial &trial) {
  Nesting::Weights reaches;
  for (const auto &[name, backend] : trial.choice) {
    const RegionStatistics *counts = statisticsOf(name, trial);
    // Entries with too little work stay serial, and weigh as little as their iterations.
    reaches[name] = backend != Backend::Threads || counts == nullptr
                        ? 1
                        : std::min(1.0, ratio(counts->parallelIterations, counts->iterations));
  }
  return reaches;
}

class Evaluation {
public:
  Evaluation(const std::vector<LoopTrial> &trials, const TimeProfile &profile)
      : trials(trials), profile(profile), wholeSeconds(plainSecondsOf(trials)) {}

  LoopResults of(const PlannedLoops &loops) {
    for (const auto &[name, loop] : loops)
      addPlainTimes(name);
    for (const LoopTrial &trial : trials) {
      if (trial.measurement)
        addVariants(trial);
      else if (trial.choice.size() == 1)
        results[trial.choice.begin()->first].variants[trial.choice.begin()->second].changesResult =
            true;
    }
    return std::move(results);
  }

private:
  /// Nothing unless the run's statistics cover the same entries as the first run's.
  [[nodiscard]] std::optional<double> secondsIn(const LoopTrial &trial,
                                                const std::string &loop) const {
    const RegionStatistics *first = statisticsOf(loop, trials.front());
    const RegionStatistics *counts = statisticsOf(loop, trial);
    if (first == nullptr || counts == nullptr || counts->loopSeconds <= 0 ||
        std::abs(ratio(counts->entries, first->entries) - 1) > negligible)
      return std::nullopt;
    return counts->loopSeconds;
  }

  [[nodiscard]] bool ranAsWritten(const std::string &loop, const LoopTrial &trial) const {
    return std::ranges::none_of(trial.choice, [&](const auto &other) {
      return partInside(loop, other.first, profile) > 0 ||
             partInside(other.first, loop, profile) > 0;
    });
  }

  void addPlainTimes(const std::string &loop) {
    LoopResult &result = results[loop];
    result.share = shareOf(loop, profile);
    for (const LoopTrial &trial : trials) {
      const std::optional<double> seconds = secondsIn(trial, loop);
      if (trial.choice.empty() || (seconds && ranAsWritten(loop, trial))) {
        ++result.plainRuns;
        if (seconds && (!plainSeconds.contains(loop) || *seconds < plainSeconds[loop]))
          plainSeconds[loop] = *seconds;
      }
    }
    if (!plainSeconds.contains(loop))
      return;
    const std::uint64_t entries = statisticsOf(loop, trials.front())->entries;
    result.entrySeconds = plainSeconds[loop] / static_cast<double>(entries);
    if (ratio(entries, profile.regions.at(loop).entries) > 1 - negligible)
      result.share = std::min(1.0, plainSeconds[loop] / wholeSeconds);
  }

  void addVariants(const LoopTrial &trial) {
    const Nesting::Weights reaches = reachesIn(trial);
    double unexplained = 1 - trial.measurement->seconds / wholeSeconds;
    std::vector<std::string> untimed;
    double untimedShare = 0;
    for (const auto &[name, backend] : trial.choice) {
      if (partInsideOthers(name, reaches, profile) > negligible)
        continue;
      const double share = results[name].share;
      if (const std::optional<double> seconds = secondsIn(trial, name)) {
        const double saving =
            reaches.at(name) > 0 ? share * (1 - *seconds / plainSeconds[name]) : 0;
        unexplained -= saving;
        add(trial, name, saving, reaches.at(name));
      } else {
        untimed.push_back(name);
        untimedShare += share;
      }
    }
    if (unexplained < 1 - 1 / leastSpeedup)
      unexplained = std::min(unexplained, 0.0);
    for (const std::string &name : untimed) {
      const double partSaved = std::min(unexplained / untimedShare, 1 - negligible);
      add(trial, name, results[name].share * partSaved, reaches.at(name));
    }
  }

  void add(const LoopTrial &trial, const std::string &loop, double saving, double reach) {
    Variant &variant = results[loop].variants[trial.choice.at(loop)];
    if (variant.runs++ != 0 && saving <= variant.saving)
      return;
    variant.saving = saving;
    variant.reach = reach;
    if (const RegionStatistics *counts = statisticsOf(loop, trial))
      variant.statistics = *counts;
  }

  const std::vector<LoopTrial> &trials;
  const TimeProfile &profile;
  const double wholeSeconds;
  std::map<std::string, double> plainSeconds;
  LoopResults results;
};

} // namespace

LoopResults evaluateTrials(const PlannedLoops &loops, const std::vector<LoopTrial> &trials,
                           const TimeProfile &profile) {
  return Evaluation(trials, profile).of(loops);
}

LoopResults evaluateUntimed(const LoopTrial &trial, const TimeProfile &profile, unsigned cores) {
  LoopResults results;
  for (const auto &[name, backend] : trial.choice) {
    results[name].share = shareOf(name, profile);
    Variant &variant = results[name].variants[backend];
    variant.changesResult = !trial.measurement;
    if (const RegionStatistics *counts = statisticsOf(name, trial)) {
      variant.statistics = *counts;
      if (const std::uint64_t failures = counts->failedGuards(); failures != 0)
        variant.reach = ratio(counts->guardPasses, counts->guardPasses + failures);
    }
    variant.saving = variant.reach * predictedSaving(name, profile, cores);
  }
  return results;
}

double plainSecondsOf(const std::vector<LoopTrial> &trials) {
  double best = std::numeric_limits<double>::infinity();
  for (const LoopTrial &trial : trials)
    if (trial.choice.empty())
      best = std::min(best, trial.measurement->seconds);
  return best;
}

} // namespace parloom
