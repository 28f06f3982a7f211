#include "feedback/prediction/small_runs.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/prediction/memory.h"
#include "feedback/project/builder.h"
#include "feedback/project/capture.h"
#include "feedback/project/products.h"
#include "feedback/system/digest.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fs = std::filesystem;

namespace parloom {
namespace {

constexpr std::int64_t sizeCount = 7;
constexpr std::string_view sizeMark = "{n}";
/// For each kind of run, which is repeated at least three times.
constexpr double secondsOfRepeats = 1;
constexpr std::size_t mostRepeats = 40;
constexpr double shortestRun = 0.002;

/// Steps of a power of two keep the remainders of unrolled loops alike.
std::vector<std::int64_t> sizesUpTo(std::int64_t from) {
  const auto eighth = static_cast<std::uint64_t>(std::max<std::int64_t>(from / 8, 1));
  const auto step = static_cast<std::int64_t>(
      from <= 40 ? 1 : eighth & -std::min<std::uint64_t>(std::bit_floor(eighth), 32));
  std::vector<std::int64_t> sizes;
  sizes.reserve(sizeCount);
  for (std::int64_t back = sizeCount - 1; back >= 0; --back)
    sizes.push_back(from - back * step);
  return sizes;
}

class Measurer {
public:
  Measurer(const Workspace &workspace, Builder &builder, const PredictRequest &request)
      : workspace(workspace), builder(builder), request(request) {}

  SmallRuns measure() {
    SmallRuns runs;
    runs.sizes = sizesUpTo(request.from);
    say(fmt::format("counting segments at the sizes {}", fmt::join(runs.sizes, ", ")));
    makeEmptyFolder(workspace.segments);
    builder.buildSegmented(environment::countingSegments);
    for (const std::int64_t size : runs.sizes)
      runs.counted.push_back(runAt(size, {}));
    runs.functions = readSegments(workspace.segments);
    if (runs.counted.back().counts.empty())
      throw Error("--run ran no program that the build makes, or that did not end normally");

    say(fmt::format("timing them at the size {}", request.from));
    builder.buildSegmented(environment::timingSegments);
    runs.earlierSize = sizeCount / 3;
    runs.timedEarlier = timeAt(runs.sizes[runs.earlierSize], secondsOfRepeats / 4, runs);
    runs.timed = timeAt(request.from, secondsOfRepeats, runs);
    if (runs.timed.seconds < shortestRun)
      throw Error(
          fmt::format("the size {} takes {:.1f} ms, which is too short to time; raise --from",
                      request.from, 1000 * runs.timed.seconds));
    runs.memory = measureMemory();
    return runs;
  }

private:
  SegmentRun runAt(std::int64_t size, Variables variables) {
    std::string command = request.command;
    for (std::size_t at = 0; (at = command.find(sizeMark, at)) != std::string::npos;)
      command.replace(at, sizeMark.size(), std::to_string(size));
    const fs::path folder = workspace.segments / "run";
    makeEmptyFolder(folder);
    variables.insert(builder.variables().begin(), builder.variables().end());
    variables[environment::segmentRun] = folder;
    const fs::path log = workspace.logs / "predict.log";
    const Ending ending = run({inShell(command), variables, log, log, std::nullopt});
    if (!ending.succeeded())
      throw Error(fmt::format("`{}` {}{}", command, ending.describe(), endOfLog(log)));
    wallSeconds = ending.seconds;
    return readSegmentRun(folder);
  }

  /// The timer slows a run, so its samples only divide the time of runs without it.
  SegmentRun timeAt(std::int64_t size, double budget, SmallRuns &runs) {
    SegmentRun result;
    std::vector<double> times;
    runs.fixedSeconds = HUGE_VAL;
    for (double spent = 0; times.size() < 3 || (spent < budget && times.size() < mostRepeats);
         spent += wallSeconds) {
      times.push_back(runAt(size, {}).seconds);
      runs.fixedSeconds = std::clamp(wallSeconds - times.back(), 0.0, runs.fixedSeconds);
      // Uneven periods do not fall into step with the program.
      const auto periodNs =
          static_cast<long>(std::clamp(times.back() * 1e6, 1.5e5, 2e6)) + 1009 * times.size();
      for (const auto &[stack, count] :
           runAt(size, {{environment::samplePeriod, std::to_string(periodNs)}}).samples)
        result.samples[stack] += count;
    }
    std::ranges::sort(times);
    result.seconds = times.front();
    runs.noise = times[times.size() / 2] / times.front() - 1;
    return result;
  }

  const Workspace &workspace;
  Builder &builder;
  const PredictRequest &request;
  double wallSeconds = 0;
};

} // namespace

Prediction predictProject(const Workspace &workspace, Request given,
                          const PredictRequest &request) {
  if (request.command.find(sizeMark) == std::string::npos)
    throw Error("--run must hold {n} where the size goes, as in --run './app {n}'");
  if (request.from < sizeCount)
    throw Error(fmt::format("--from must be at least {}, since that many sizes up to it are run",
                            sizeCount));
  given.training = {request.command};
  const Request complete = completeRequest(given, workspace.request);
  holdSignals();
  claim(workspace);
  const Request captured = withCapturedBuild(complete, workspace);
  Builder builder(workspace, captured);
  const fs::path plan = fs::exists(workspace.plan) ? workspace.plan : fs::path();
  const fs::path file =
      workspace.predictions /
      fmt::format("{:x}.cbor", digestOfText(fmt::format("{} {}", request.from, request.command)));

  std::optional<SmallRuns> runs = request.measuresAgain ? std::nullopt : readSmallRuns(file);
  if (runs)
    builder.buildAsNeeded(plan, {});
  const bool reuses = runs && runs->key == digestOfProgram(workspace);
  if (reuses) {
    say("the program is unchanged, so the stored timings serve");
  } else {
    try {
      runs = Measurer(workspace, builder, request).measure();
    } catch (const Error &) {
      builder.buildAfresh(plan);
      throw;
    } catch (...) {
      builder.removeUnverified();
      throw;
    }
    say("building the program as it was");
    builder.buildAfresh(plan);
    runs->key = digestOfProgram(workspace);
    writeSmallRuns(*runs, file);
  }
  Prediction prediction = predict(
      *runs, request.to,
      fs::exists(workspace.report) ? std::optional(readReport(workspace.report)) : std::nullopt);
  prediction.reusesTimings = reuses;
  return prediction;
}

} // namespace parloom
