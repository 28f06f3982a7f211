// A made-up program of one second with proved loops, and what the runtime would report of it.
#pragma once

#include "feedback/flow/loop_selection.h"

namespace parloom {

struct LoopProgram {
  struct Loop {
    double seconds = 0;
    std::string parent;
    /// Of the loop itself, with each back end that suits it.
    std::map<Backend, double> speedups;
    bool guardFails = false;
    bool pollyIsWrong = false;
  };

  static constexpr std::uint64_t entries = 10;

  LoopProgram() { profile.seconds = 1; }

  Loop &add(const std::string &name, double seconds, const std::map<Backend, double> &speedups,
            const std::string &parent = "") {
    const std::uint64_t entered = parent.empty() ? entries : 10 * entries;
    profile.regions[name] = {entered, 100 * entered, seconds, {{parent, seconds}}};
    RegionFacts &region = facts.regions[name];
    region.isLoop = true;
    region.file = "a.c";
    region.line = facts.regions.size();
    for (const auto &[backend, speedup] : speedups)
      planned[name].backends.insert(backend);
    return loops[name] = {seconds, parent, speedups};
  }

  std::optional<Measurement> run(const LoopChoice &choice) {
    ++runs;
    for (const auto &[name, backend] : choice)
      if (backend != Backend::Threads && loops.at(name).pollyIsWrong)
        return std::nullopt;
    Measurement measurement;
    const double slowdown = disturbedRuns.contains(runs) ? disturbedRuns[runs] : 1;
    measurement.seconds = slowdown * (1 - savedUnder("", choice, slowdown, measurement.statistics));
    if (!hasStatistics)
      measurement.statistics.clear();
    return measurement;
  }

  LoopSelection select(unsigned budget = 8) {
    return selectLoops(planned, profile, 2, budget, std::bind_front(&LoopProgram::run, this));
  }

  LoopSelection selectUntimed() {
    return selectLoopsUntimed(planned, profile, 2, std::bind_front(&LoopProgram::run, this));
  }

  ProgramFacts facts;
  TimeProfile profile;
  PlannedLoops planned;
  std::map<std::string, Loop> loops;
  bool hasStatistics = true;
  /// The factor by which other load slows a run, by its number from 1.
  std::map<unsigned, double> disturbedRuns;
  unsigned runs = 0;

private:
  double savedUnder(const std::string &parent, const LoopChoice &choice, double slowdown,
                    Statistics &statistics) {
    double sum = 0;
    for (const auto &[name, loop] : loops) {
      if (loop.parent != parent)
        continue;
      RegionStatistics &counts = statistics[name];
      counts.entries = profile.regions[name].entries;
      counts.iterations = profile.regions[name].iterations;
      const bool isThreaded = choice.contains(name) && choice.at(name) == Backend::Threads;
      if (isThreaded && loop.guardFails) {
        counts.guardFailures[0] = counts.entries;
      } else if (isThreaded) {
        counts.guardPasses = counts.threadedEntries = counts.entries;
        counts.parallelIterations = counts.iterations;
      }
      const double saved = choice.contains(name) && counts.guardFailures.empty()
                               ? loop.seconds * (1 - 1 / loop.speedups.at(choice.at(name)))
                               : savedUnder(name, choice, slowdown, statistics);
      counts.loopSeconds = slowdown * (loop.seconds - saved);
      sum += saved;
    }
    return sum;
  }
};

} // namespace parloom
