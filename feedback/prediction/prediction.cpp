#include "feedback/prediction/prediction.h"

#include "feedback/prediction/counts.h"
#include "feedback/prediction/memory.h"
#include "feedback/report/outlook.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// For segments that the timer never struck.
constexpr double secondsPerInstruction = 0.08e-9;
/// What the model itself misses, as when a longer loop is predicted better by the processor.
constexpr double modelError = 0.06;
constexpr double leastShare = 0.01;

/// Time at the large size, and the segments that are open meanwhile.
struct Portion {
  std::vector<SegmentId> segments;
  Estimate seconds;
  double memorySeconds;
};

class Predictor {
public:
  Predictor(const SmallRuns &runs, std::int64_t size)
      : runs(runs), size(size), counts(runs, size), last(runs.sizes.size() - 1) {
    for (const FunctionSegments &function : runs.functions)
      for (const CodeSegment &segment : function.segments)
        if (counts.observed(function.segments.front().id, last) > 0)
          segments.emplace(segment.id, Located{&function, &segment});
    std::vector<Observation> peaks;
    peaks.reserve(runs.sizes.size());
    for (std::size_t run = 0; run <= last; ++run)
      peaks.push_back({static_cast<double>(runs.sizes[run]), runs.counted[run].peakBytes});
    smallBytes = peaks.back().value;
    largeBytes = std::max(smallBytes, fitGrowth(peaks, static_cast<double>(size)).value);
  }

  Prediction predict(const std::optional<Report> &report) {
    divideTime();
    Prediction prediction{runs.sizes.back(),
                          size,
                          runs.timed.seconds + runs.fixedSeconds,
                          {runs.fixedSeconds},
                          largeBytes,
                          {},
                          {}};
    Estimate &total = prediction.serialSeconds;
    for (const Portion &portion : portions)
      total = total + portion.seconds;
    total.low *= 1 - modelError;
    total.high *= 1 + modelError + runs.noise;
    prediction.loops = listLoops(total.value);
    total.basis = Basis::Symbolic;
    for (const LoopPrediction &loop : prediction.loops)
      total.basis = std::max(total.basis, loop.basis);
    if (report)
      addParallelTimes(prediction, *report);
    return prediction;
  }

private:
  struct Located {
    const FunctionSegments *function;
    const CodeSegment *segment;
  };

  static double sampleCountOf(const SegmentRun &run) {
    double count = 0;
    for (const auto &[stack, samples] : run.samples)
      count += samples;
    return std::max(count, 1.0);
  }

  static double librarySecondsOf(const SegmentRun &run, SegmentId id) {
    double count = 0;
    for (auto each = run.samples.lower_bound({true, {id}});
         each != run.samples.end() && each->first.segments.front() == id; ++each)
      count += each->second;
    return run.seconds * count / sampleCountOf(run);
  }

  /// What one execution of the segment takes to move its bytes, without and with the accesses
  /// whose addresses follow no rule.
  std::pair<double, double> memorySecondsOf(const Located &located, bool atLarge) {
    const auto &[function, segment] = located;
    const auto tripsOf = [&](int loop) {
      const SegmentLoop &own = function->loops[loop];
      return atLarge ? counts.ofIterations(*function, loop).value /
                           std::max(1.0, counts.ofEntries(*function, loop).value)
                     : counts.observed(own.header, last) /
                           std::max(1.0, counts.observed(own.entries, last));
    };
    std::pair<double, double> seconds;
    for (const MemoryStream &stream : segment->streams) {
      double swept = 0;
      for (const MemoryStream &other : segment->streams)
        swept += other.sweep.size() >= stream.sweep.size() || other.sweep.empty() ? other.bytes : 0;
      for (const int loop : stream.sweep)
        swept *= tripsOf(loop);
      // Successive columns share their cache lines, if a whole column's fit.
      if (stream.pattern == MemoryStream::Pattern::Strided)
        swept = stream.bytes * tripsOf(segment->loop) * 8;
      const double all = atLarge ? largeBytes : smallBytes;
      const bool isBounded =
          !stream.sweep.empty() || stream.pattern == MemoryStream::Pattern::Strided;
      const double own = stream.bytes * secondsPerByte(runs.memory, stream.pattern,
                                                       isBounded ? std::min(swept, all) : all);
      seconds.first += stream.pattern == MemoryStream::Pattern::Unknown ? 0 : own;
      seconds.second += own;
    }
    return seconds;
  }

  /// By how much one execution slows down. Waiting for memory overlaps with computing, so it shows
  /// only as it becomes the longer of the two.
  Estimate slowdownOf(const Located &located, double seconds) {
    const auto [small, smallAtWorst] = memorySecondsOf(located, false);
    const auto [large, largeAtWorst] = memorySecondsOf(located, true);
    const double slower =
        std::cbrt(std::pow(seconds, 3) + std::max(0.0, std::pow(large, 3) - std::pow(small, 3)));
    const double worst = std::max(slower, seconds + largeAtWorst - smallAtWorst);
    return {slower / seconds, 1, worst / seconds};
  }

  /// A library call may take longer at a larger size, as a sort does.
  Estimate libraryGrowthOf(const Located &located) {
    const auto &[function, segment] = located;
    if (const double bytes = counts.observed(segment->copiedBytes, last); bytes > 0)
      return counts.ofAmount(segment->copiedBytes, *function, *segment) * Estimate{1 / bytes};
    const Estimate calls =
        counts.ofSegment(*function, *segment) * Estimate{1 / counts.observed(segment->id, last)};
    const double earlier = librarySecondsOf(runs.timedEarlier, segment->id) /
                           counts.observed(segment->id, runs.earlierSize);
    const double later =
        librarySecondsOf(runs.timed, segment->id) / counts.observed(segment->id, last);
    const double power =
        std::log(later / earlier) / std::log(static_cast<double>(runs.sizes[last]) /
                                             static_cast<double>(runs.sizes[runs.earlierSize]));
    if (!std::isfinite(power) || power < 0.5)
      return calls;
    const double ratio = static_cast<double>(size) / static_cast<double>(runs.sizes[last]);
    const double likely = std::abs(power - std::round(power)) < 0.08 ? std::round(power) : power;
    return calls * Estimate{std::pow(ratio, likely), std::pow(ratio, likely - 0.15),
                            std::pow(ratio, likely + 0.15), Basis::Fitted};
  }

  void divideTime() {
    const double secondsPerSample = runs.timed.seconds / sampleCountOf(runs.timed);
    std::map<SegmentId, double> ownSeconds;
    for (const auto &[stack, samples] : runs.timed.samples)
      if (!stack.isInLibrary && !stack.segments.empty())
        ownSeconds[stack.segments.front()] += samples * secondsPerSample;
    for (const auto &[stack, samples] : runs.timed.samples) {
      const Estimate seconds{samples * secondsPerSample};
      const SegmentId id = stack.segments.empty() ? 0 : stack.segments.front();
      const double count = segments.contains(id) ? counts.observed(id, last) : 0;
      if (count == 0) {
        portions.push_back({stack.segments, seconds, 0});
      } else if (stack.isInLibrary) {
        portions.push_back({stack.segments, seconds * libraryGrowthOf(segments.at(id)), 0});
      } else {
        const Estimate computing = seconds * growthOf(id) * Estimate{1 / count};
        const Estimate slowdown = slowdownOf(segments.at(id), ownSeconds.at(id) / count);
        portions.push_back(
            {stack.segments, computing * slowdown, computing.value * (slowdown.value - 1)});
      }
    }
    for (const auto &[id, located] : segments)
      if (!ownSeconds.contains(id) || counts.observed(id, last) == 0) {
        const double guess = secondsPerInstruction * located.segment->instructions;
        // It cannot have taken much more than one sample's time.
        const double each = std::min(guess, secondsPerSample / counts.observed(id, last));
        portions.push_back({{id}, growthOf(id) * Estimate{each, 0, 4 * each}, 0});
      }
  }

  Estimate growthOf(SegmentId id) {
    return counts.ofSegment(*segments.at(id).function, *segments.at(id).segment);
  }

  /// Calls `visit(function, loop)` for the loops that are open during a portion.
  void forEachLoopOf(const Portion &portion, auto visit) const {
    for (const SegmentId id : portion.segments)
      if (const auto located = segments.find(id); located != segments.end())
        for (int loop = located->second.segment->loop; loop != noLoop;
             loop = located->second.function->loops[loop].parent)
          visit(*located->second.function, loop);
  }

  std::vector<LoopPrediction> listLoops(double totalSeconds) const {
    std::map<SourceLine, LoopPrediction> loops;
    for (const Portion &portion : portions) {
      std::set<SourceLine> places;
      forEachLoopOf(portion, [&](const FunctionSegments &function, int loop) {
        places.insert(function.loops[loop].place);
      });
      for (const SourceLine &place : places) {
        LoopPrediction &loop = loops[place];
        loop.location = place;
        loop.seconds += portion.seconds.value;
        loop.memorySeconds += portion.memorySeconds;
        if (portion.seconds.value >= 5 * leastShare * totalSeconds)
          loop.basis = std::max(loop.basis, portion.seconds.basis);
      }
    }
    std::vector<LoopPrediction> listed;
    for (const auto &[place, loop] : loops)
      if (loop.seconds >= leastShare * totalSeconds && place.line != 0)
        listed.push_back(loop);
    std::ranges::sort(listed, {}, [](const LoopPrediction &loop) {
      return std::pair(-loop.seconds, loop.location);
    });
    return listed;
  }

  /// Replaces what training saw of a region with what the large size will bring.
  Scaling scaledUp(const Verdict &verdict) {
    const auto isInside = [&](const SourceLine &place) {
      return place.file == verdict.location.file && place.line >= verdict.location.line &&
             place.line <= std::max(verdict.lastLine, verdict.location.line);
    };
    Scaling scaling = verdict.scaling;
    scaling.seconds = 0;
    std::set<std::pair<const FunctionSegments *, int>> copies;
    for (const Portion &portion : portions) {
      bool isOpen = std::ranges::any_of(portion.segments, [&](SegmentId id) {
        return segments.contains(id) &&
               std::ranges::any_of(segments.at(id).segment->places, isInside);
      });
      forEachLoopOf(portion, [&](const FunctionSegments &function, int loop) {
        if (function.loops[loop].place == verdict.location) {
          copies.emplace(&function, loop);
          isOpen = true;
        }
      });
      scaling.seconds += isOpen ? portion.seconds.value : 0;
    }
    double entries = 0;
    double iterations = 0;
    for (const auto &[function, loop] : copies) {
      entries = std::max(entries, counts.ofEntries(*function, loop).value);
      iterations += counts.ofIterations(*function, loop).value;
    }
    if (verdict.kind == "loop" && entries > 0) {
      scaling.entries = entries;
      scaling.pieces = std::max(1.0, iterations / entries);
    }
    return scaling;
  }

  void addParallelTimes(Prediction &prediction, const Report &report) {
    const Estimate &serial = prediction.serialSeconds;
    ProgramScaling program{serial.value, {}, scalingOf(report).pace};
    std::set<SourceLine> seen;
    for (const RegionReport &region : report.regions)
      if (region.verdict.parallel && seen.insert(region.verdict.location).second)
        program.regions.push_back({region.verdict.backend, scaledUp(region.verdict)});
    for (unsigned cores = 1; cores <= 128; cores *= 2) {
      const double part = program.secondsOn(cores) / serial.value;
      // Shared caches and memory are not in the model, and count for more with each further core.
      const double doubt = program.regions.empty() ? 0 : 0.08 * std::log2(cores);
      prediction.parallelSeconds.emplace_back(
          cores, serial * Estimate{part, part * (1 - doubt / 4),
                                   std::max(part, std::min(1.0, part * (1 + doubt) + doubt / 25))});
    }
  }

  const SmallRuns &runs;
  const std::int64_t size;
  Counts counts;
  const std::size_t last;
  std::map<SegmentId, Located> segments;
  double smallBytes = 0;
  double largeBytes = 0;
  std::vector<Portion> portions;
};

} // namespace

Prediction predict(const SmallRuns &runs, std::int64_t size, const std::optional<Report> &report) {
  return Predictor(runs, size).predict(report);
}

} // namespace parloom
