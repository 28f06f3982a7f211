// Runs are few, and each can try one back end on one level of every nest. The first run has all
// loops plain. The second has all on threads, which measures the outermost whose guards pass. Each
// further run takes the variants that could add most to the best choice so far: those not yet
// tried, and close calls that other load may have spoiled.
#include "feedback/flow/loop_selection.h"

#include <algorithm>

namespace parloom {
namespace {

/// Parts of the training time that a variant, and all variants of a run, must be able to add.
constexpr double leastHope = 0.002;
constexpr double leastHopeOfRun = 0.02;
/// Tiling seldom gives more.
constexpr double hopedPollySpeedup = 4;
/// The part of a measured time that may be due to other load. Threads suffer most from it.
constexpr double noise = 0.15;
constexpr double noiseOnThreads = 0.4;
constexpr unsigned mostTries = 2;
constexpr unsigned mostTriesOnThreads = 3;

class LoopSelector {
public:
  LoopSelector(const PlannedLoops &loops, const TimeProfile &profile, unsigned cores,
               const MeasureLoops &measure, const KeptVariants &kept)
      : loops(loops), profile(profile), cores(cores), measure(measure), kept(kept) {}

  LoopSelection select(unsigned runs) {
    run({});
    if (const LoopChoice threaded = allOnThreads(); !threaded.empty())
      run(threaded);
    while (trials.size() < runs) {
      const LoopChoice next = mostHopeful();
      if (needsPlainRun() && (next.empty() || trials.size() + 1 == runs))
        run({});
      else if (!next.empty())
        run(next);
      else
        break;
    }
    return {chosen, results, plainSecondsOf(trials), static_cast<unsigned>(trials.size())};
  }

private:
  void run(const LoopChoice &choice) {
    trials.push_back({choice, measure(choice)});
    results = evaluateTrials(loops, trials, profile);
    addKeptVariants();
    chosen = chooseFastest(results, profile);
  }

  /// They count as tried enough, unless this build has timed them too.
  void addKeptVariants() {
    for (const auto &[name, variants] : kept)
      for (auto [backend, variant] : variants)
        if (loops.contains(name) && loops.at(name).backends.contains(backend)) {
          variant.runs = variant.changesResult ? 0 : mostTries;
          variant.saving *= results.at(name).share;
          results.at(name).variants.try_emplace(backend, variant);
        }
  }

  /// Without its statistics, nothing would tell whether an outer loop or those inside it gained.
  [[nodiscard]] LoopChoice allOnThreads() const {
    LoopChoice choice;
    Nesting::Weights untimed;
    for (const auto &[name, loop] : loops) {
      if (!loop.backends.contains(Backend::Threads))
        continue;
      choice[name] = Backend::Threads;
      if (!results.at(name).entrySeconds)
        untimed[name] = 1;
    }
    std::erase_if(choice, [&](const auto &each) {
      return partInsideOthers(each.first, untimed, profile) > 0.5;
    });
    return choice;
  }

  /// The most that the variant might save.
  [[nodiscard]] double hopedSaving(const std::string &loop, Backend backend) const {
    const double share = results.at(loop).share;
    if (const Variant *known = findVariant(results, loop, backend)) {
      const bool isChosen = chosen.contains(loop) && chosen.at(loop) == backend;
      const unsigned tries = backend == Backend::Threads ? mostTriesOnThreads : mostTries;
      if (isChosen || known->changesResult || known->reach <= 0 || known->runs >= tries)
        return 0;
      const double doubt = backend == Backend::Threads ? noiseOnThreads : noise;
      return known->saving + doubt * (share - known->saving);
    }
    if (backend == Backend::Threads)
      return predictedSaving(loop, profile, cores) / shareOf(loop, profile) * share;
    return share * (1 - 1 / (hopedPollySpeedup * (backend == Backend::Polly ? 1 : cores)));
  }

  /// Polly has then seen this loop already, as a part of the larger nest.
  [[nodiscard]] bool isPartOfPollyNest(const std::string &loop, Backend backend) const {
    return backend != Backend::Threads && std::ranges::any_of(loops, [&](const auto &outer) {
             return outer.first != loop && outer.second.backends.contains(backend) &&
                    partInside(loop, outer.first, profile) > 0.5;
           });
  }

  /// It ran with others when the result differed, and has to show alone whether it was the cause.
  [[nodiscard]] bool isSuspect(const std::string &loop, Backend backend) const {
    return backend != Backend::Threads && findVariant(results, loop, backend) == nullptr &&
           std::ranges::any_of(trials, [&](const LoopTrial &trial) {
             const auto used = trial.choice.find(loop);
             return !trial.measurement && used != trial.choice.end() && used->second == backend;
           });
  }

  [[nodiscard]] LoopChoice mostHopeful() const {
    const Gains gains = gainsOf(chosen, results, profile);
    std::multimap<double, LoopChoice::value_type, std::greater<>> hopes;
    for (const auto &[name, loop] : loops) {
      const double saved = gainWithin({name}, gains, profile);
      for (const Backend backend : loop.backends)
        if (const double hope = hopedSaving(name, backend) - saved; hope >= leastHope)
          hopes.emplace(isPartOfPollyNest(name, backend) ? hope / 2 : hope,
                        std::pair(name, backend));
    }
    LoopChoice choice;
    double sum = 0;
    for (const auto &[hope, variant] : hopes) {
      if (isSuspect(variant.first, variant.second)) {
        if (choice.empty() && hope >= leastHopeOfRun)
          return {variant};
      } else if (!overlaps(variant.first, choice)) {
        choice.insert(variant);
        sum += hope;
      }
    }
    return sum >= leastHopeOfRun ? choice : LoopChoice();
  }

  [[nodiscard]] bool overlaps(const std::string &loop, const LoopChoice &others) const {
    constexpr double slightly = 0.01;
    return std::ranges::any_of(others, [&](const auto &other) {
      return partInside(loop, other.first, profile) > slightly ||
             partInside(other.first, loop, profile) > slightly;
    });
  }

  /// One disturbed plain run makes a variant look faster than it is.
  [[nodiscard]] bool needsPlainRun() const {
    return std::ranges::any_of(chosen, [&](const auto &each) {
      const LoopResult &result = results.at(each.first);
      return result.plainRuns < mostTries &&
             result.variants.at(each.second).saving < 2 * noise * result.share;
    });
  }

  const PlannedLoops &loops;
  const TimeProfile &profile;
  const unsigned cores;
  const MeasureLoops &measure;
  const KeptVariants &kept;
  std::vector<LoopTrial> trials;
  LoopResults results;
  LoopChoice chosen;
};

} // namespace

LoopSelection selectLoops(const PlannedLoops &loops, const TimeProfile &profile, unsigned cores,
                          unsigned runs, const MeasureLoops &measure, const KeptVariants &kept) {
  return LoopSelector(loops, profile, cores, measure, kept).select(runs);
}

LoopSelection selectLoopsUntimed(const PlannedLoops &loops, const TimeProfile &profile,
                                 unsigned cores, const MeasureLoops &measure) {
  LoopChoice all;
  for (const auto &[name, loop] : loops)
    all[name] = *loop.backends.begin();
  const LoopResults results = evaluateUntimed({all, measure(all)}, profile, cores);
  return {chooseOutermost(results, profile), results, std::nullopt, 1};
}

bool usesPolly(const LoopChoice &choice) {
  return std::ranges::any_of(choice,
                             [](const auto &each) { return each.second != Backend::Threads; });
}

} // namespace parloom
