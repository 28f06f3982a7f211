// Every nest that can be distributed is tried in one run under mpirun. The runtime's cost model
// declines those that would not pay, and the others must then measure faster.
#include "feedback/flow/distribution.h"

#include "feedback/formats/nest_survey.h"
#include "feedback/planning/candidates.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace parloom {
namespace {

class Distributor {
public:
  Distributor(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
              double serialSeconds)
      : verifier(verifier), profiling(profiling),
        settings(readProjectSettings(workspace.settings)) {
    result.report.serialSeconds = serialSeconds;
    for (const NestSurvey &survey : readNestSurveys(workspace.nests)) {
      for (const NestVerdict &nest : survey.nests)
        nests.try_emplace(nest.name, nest);
      for (const CalleeVerdict &callee : survey.callees)
        callees.try_emplace(callee.name, callee);
    }
    for (const auto &[name, nest] : nests)
      regions.emplace(name, describe(nest));
  }

  Distribution run(bool timed) && {
    Measurement measurement = measure();
    if (timed && !result.plan.mpi->nests.empty())
      if (Measurement again = verifier.measure({}); again.seconds < measurement.seconds)
        measurement = std::move(again);
    const Plan tried = result.plan;
    judge(measurement.statistics, timed && !settings.forcesMpi);
    if (planOfChosen() != tried)
      measurement = measure();
    if (timed && !result.plan.mpi->nests.empty())
      result.report.parallelSeconds = measurement.seconds;
    for (const std::string &name : result.plan.mpi->nests)
      result.fingerprints[name] = nests.at(name).digest;
    listRegions();
    return std::move(result);
  }

private:
  /// Of the loops that start at this line, in all their inlined copies, the outermost.
  [[nodiscard]] double shareOf(const NestVerdict &nest) const {
    double seconds = 0;
    const auto startsHere = [&](const std::string &name) {
      const auto region = profiling.facts.regions.find(name);
      return region != profiling.facts.regions.end() && region->second.isLoop &&
             region->second.file == nest.file && region->second.line == nest.line;
    };
    for (const auto &[name, time] : profiling.profile.regions)
      if (startsHere(name) && !startsHere(profiling.facts.regions.at(name).parentLoop))
        seconds += time.seconds;
    return std::min(1.0, seconds / profiling.profile.seconds);
  }

  /// Adds the functions and all that they need to `needed`. Returns why one is not pure, if so.
  std::string findImpurity(const std::vector<std::string> &names,
                           std::set<std::string> &needed) const {
    for (const std::string &name : names) {
      if (!needed.insert(name).second)
        continue;
      const auto callee = callees.find(name);
      if (callee == callees.end() || !callee->second.impurity.empty())
        return fmt::format("'{}', which {}", name,
                           callee == callees.end() ? "is in no C source of the build"
                                                   : callee->second.impurity);
      if (std::string inner = findImpurity(callee->second.externals, needed); !inner.empty())
        return inner;
    }
    return "";
  }

  [[nodiscard]] RegionReport describe(const NestVerdict &nest) const {
    RegionReport region;
    Verdict &verdict = region.verdict;
    verdict.region = nest.name;
    verdict.kind = "loop";
    verdict.location = {nest.file, nest.line};
    verdict.lastLine = nest.lastLine;
    verdict.share = shareOf(nest);
    std::set<std::string> needed;
    if (!nest.reasonId.empty())
      keepSerial(verdict, nest.reasonId, nest.reason);
    else if (const std::string impurity = findImpurity(nest.externals, needed); !impurity.empty())
      keepSerial(verdict, "unknown-call", "it calls " + impurity);
    else
      putInPlan(verdict, mpiName);
    if (verdict.parallel)
      region.phases = nest.phases;
    return region;
  }

  [[nodiscard]] Plan planOfChosen() const {
    Plan plan;
    MpiPlan &mpi = plan.mpi.emplace();
    mpi.forced = settings.forcesMpi;
    for (const auto &[name, region] : regions) {
      if (!region.verdict.parallel)
        continue;
      mpi.nests.insert(name);
      findImpurity(nests.at(name).externals, mpi.callees);
      for (const std::string &loop : nests.at(name).threadLoops)
        if (settings.backends.forLoops.contains(Backend::Threads) &&
            region.verdict.share >= hotShare)
          plan.loops[loop].backends = {Backend::Threads};
    }
    return plan;
  }

  Measurement measure() {
    result.plan = planOfChosen();
    verifier.build(result.plan);
    return verifier.measure({});
  }

  /// A cold nest counts only in the sum: it may lose time, and yet spare moving an array.
  void judge(const Statistics &statistics, bool bySpeed) {
    const double serialSeconds = result.report.serialSeconds;
    double savedSeconds = 0;
    bool anyGains = false;
    for (auto &[name, region] : regions) {
      Verdict &verdict = region.verdict;
      if (!verdict.parallel)
        continue;
      if (!statistics.contains(name)) {
        keepSerial(verdict, "not-trained", "it did not run in training");
        continue;
      }
      const RegionStatistics &counts = region.statistics.emplace(statistics.at(name));
      const NestVerdict &nest = nests.at(name);
      const double saved = verdict.share * serialSeconds *
                               static_cast<double>(counts.distributedEntries) /
                               static_cast<double>(counts.entries) -
                           counts.loopSeconds;
      if (counts.distributedEntries == 0) {
        keepSerial(verdict, "declined", nest.gains ? counts.lastRefusal : nest.reason,
                   "train on a larger input, or set force_mpi = true in parloom.toml");
      } else if (bySpeed && nest.gains && verdict.share >= hotShare && saved < 0) {
        keepSerial(verdict, "not-faster", "it measured slower on several ranks", slowAdvice);
      } else {
        savedSeconds += saved;
        anyGains |= nest.gains;
        if (bySpeed)
          region.measuredSpeedup = serialSeconds / (serialSeconds - saved);
      }
    }
    for (auto &[name, region] : regions)
      if (region.verdict.parallel && !settings.forcesMpi &&
          (!anyGains || (bySpeed && savedSeconds < serialSeconds * (1 - 1 / leastSpeedup))))
        keepSerial(region.verdict, "not-faster",
                   "the distributed nests together gained nothing measurable", slowAdvice);
  }

  [[nodiscard]] bool repeatsOuterReason(const Verdict &inner) const {
    return std::ranges::any_of(regions, [&](const auto &each) {
      const Verdict &outer = each.second.verdict;
      return outer.location.file == inner.location.file &&
             outer.location.line < inner.location.line && outer.lastLine >= inner.lastLine &&
             outer.share >= hotShare && outer.reason == inner.reason;
    });
  }

  void listRegions() {
    std::vector<RegionReport> &listed = result.report.regions;
    for (const auto &[name, region] : regions)
      if (region.verdict.parallel || region.statistics ||
          (region.verdict.share >= hotShare && !repeatsOuterReason(region.verdict)))
        listed.push_back(region);
    for (const auto &[name, time] : profiling.profile.regions) {
      const auto facts = profiling.facts.regions.find(name);
      if (facts == profiling.facts.regions.end() || !facts->second.isLoop ||
          facts->second.file.ends_with(".c") || time.seconds < hotShare * profiling.profile.seconds)
        continue;
      Verdict &verdict = listed.emplace_back().verdict;
      verdict.region = name;
      verdict.kind = "loop";
      verdict.location = {facts->second.file, facts->second.line};
      verdict.lastLine = facts->second.lastLine;
      verdict.share = time.seconds / profiling.profile.seconds;
      keepSerial(verdict, "not-c",
                 "the MPI back end takes loops in C sources, not in headers or C++");
    }
    std::ranges::sort(listed, {}, [](const RegionReport &each) {
      return std::pair(-each.verdict.share, each.verdict.location);
    });
  }

  static constexpr const char *slowAdvice = "train on a larger input, on an idle machine";

  Verifier &verifier;
  const Profiling &profiling;
  const ProjectSettings settings;
  std::map<std::string, NestVerdict> nests;
  std::map<std::string, CalleeVerdict> callees;
  std::map<std::string, RegionReport> regions;
  Distribution result;
};

} // namespace

void checkLauncher(const Workspace &workspace, const Request &request, unsigned ranks) {
  for (const std::string &command : request.training)
    if (std::regex_search(command, std::regex(R"((^|[\s/;&|(])(mpirun|mpiexec|srun)\s)")))
      throw Error(
          "give --train the serial command, without mpirun; Parloom starts the ranks itself");
  const std::filesystem::path log = workspace.logs / "mpirun.log";
  const std::vector<std::string> trial{"mpirun", "--use-hwthread-cpus", "-n", std::to_string(ranks),
                                       "true"};
  if (const Ending ending = run({trial, {}, log, log, std::nullopt}); !ending.succeeded())
    throw Error(fmt::format("`{}` {}, so training cannot run on several ranks; see {}{}",
                            shellWords(trial), ending.describe(),
                            std::filesystem::proximate(log).string(), endOfLog(log)));
}

Distribution distribute(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
                        double serialSeconds, bool timed) {
  return Distributor(workspace, verifier, profiling, serialSeconds).run(timed);
}

} // namespace parloom
