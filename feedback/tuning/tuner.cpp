#include "feedback/tuning/tuner.h"

#include "feedback/components/binding.h"
#include "feedback/components/index.h"
#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/project/model.h"
#include "feedback/project/products.h"
#include "feedback/project/with_builder.h"
#include "feedback/system/digest.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/system/text.h"
#include "feedback/training/reference.h"
#include "feedback/tuning/space.h"
#include "feedback/tuning/trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fs = std::filesystem;

namespace parloom {
namespace {

constexpr std::size_t runsToWin = 3;
/// After so many proposals in a row that are known, there is nothing new near the best.
constexpr unsigned mostRepeats = 300;

class Tuner {
public:
  Tuner(const Workspace &workspace, const Request &request, Builder &builder,
        const TuneRequest &wishes)
      : workspace(workspace), request(request), builder(builder), wishes(wishes),
        setting(workspace.root), trainer(workspace, request, builder),
        plan(fs::exists(workspace.plan) ? readPlan(workspace.plan) : Plan()) {
    if (plan.mpi)
      throw Error("a program for MPI cannot be tuned");
    if (fs::exists(workspace.plan))
      fingerprints = readFingerprints(workspace.plan);
    earlier = kept = std::exchange(plan.tuning, {});
    if (wishes.only != "options")
      kept.components.clear();
    if (wishes.only != "components")
      kept.options.clear();
    if (const auto sites = sitesWithOtherBytes(earlier, setting.catalogue);
        !sites.empty() && wishes.quality.empty())
      throw Error(
          fmt::format("the plan's choice for {} may give other bytes, so tuning needs --quality",
                      sites.front()));
  }

  std::string run() {
    say("building the serial program");
    builder.buildPlain();
    const std::uint64_t key = keyOfSearch();
    trainSerially(trainer, reference, 2, true);
    TuningSpace space(
        setting, wishes.only == "options" ? std::map<std::string, ComponentSite>() : findSites(),
        allowedOptions(), !wishes.quality.empty(), wishes.seed);
    if (const auto stored = readTrials(workspace.trials); stored && stored->key == key)
      trials = *stored;
    trials.key = key;
    trials.hasQuality = !wishes.quality.empty();
    if (!trials.all.empty())
      say("going on after " + counted(trials.all.size(), "candidate"));
    else if (const Trial first = measure(kept, nullptr); first.seconds.empty())
      throw Error("before any search, " + first.failure);
    else
      trials.all.push_back(first);

    const Trial best = search(space);
    const std::vector<const Trial *> front = trials.front();
    if (wishes.pick > front.size())
      throw Error(fmt::format("the Pareto front has {}", counted(front.size(), "place")));
    const Trial chosen = wishes.pick != 0 ? *front[wishes.pick - 1] : best;
    adopt(chosen.tuning);
    return summary(chosen);
  }

private:
  [[nodiscard]] std::uint64_t keyOfSearch() const {
    std::string text =
        fmt::format("{:x} {} {} {} {} {} {} {}", digestOfProgram(workspace), formatPlan(plan),
                    describe(kept), commandLineOf(request), wishes.quality, setting.platform.cores,
                    wishes.only, wishes.mayTieToProcessor);
    return digestOfText(text);
  }

  [[nodiscard]] std::map<std::string, ComponentSite> findSites() const {
    makeEmptyFolder(workspace.sites);
    parseProject(workspace,
                 {"-fpass-plugin=" + (installation::parts() / "parloom-plugin.so").string(),
                  "-gline-tables-only", "-Xclang", "-emit-llvm-only"},
                 {{environment::componentSites, workspace.sites},
                  {environment::plan, std::nullopt},
                  {environment::stage, std::nullopt}});
    return readComponentSites(workspace.sites);
  }

  [[nodiscard]] std::vector<std::string> allowedOptions() const {
    std::vector<std::string> options(layoutOptions.begin(), layoutOptions.end());
    options.insert(options.end(), optimizerOptions.begin(),
                   optimizerOptions.end() - (wishes.mayTieToProcessor ? 0 : 1));
    return wishes.only == "components" ? std::vector<std::string>() : options;
  }

  /// With the same seed it proposes the same changes, and passes quickly over those that it knows.
  Trial search(TuningSpace &space) {
    Trial best = trials.all.front();
    // The plan's choice stays, unless it measures worse.
    const Trial *held = knownTrial(earlier);
    if (held == nullptr)
      held = addTrial(earlier, nullptr);
    if (isEligible(*held) && !Trials::isClearlyFaster(best, *held))
      best = *held;
    for (unsigned repeats = 0; repeats < mostRepeats; ++repeats) {
      const Tuning candidate = space.next(best.tuning);
      const Trial *trial = knownTrial(candidate);
      if (trial == nullptr) {
        if (static_cast<double>(recordClock() - began) / 1e9 >= wishes.budgetSeconds ||
            wishes.pick != 0)
          continue;
        repeats = 0;
        trial = addTrial(candidate, &best);
      }
      if (isEligible(*trial) && Trials::isClearlyFaster(*trial, best))
        best = *trial;
    }
    return best;
  }

  [[nodiscard]] bool isEligible(const Trial &trial) const {
    return !trial.seconds.empty() && trial.quality >= trials.all.front().quality;
  }

  [[nodiscard]] const Trial *knownTrial(const Tuning &tuning) const {
    const auto known = std::ranges::find(trials.all, tuning, &Trial::tuning);
    return known != trials.all.end() ? &*known : nullptr;
  }

  const Trial *addTrial(const Tuning &tuning, const Trial *holder) {
    trials.all.push_back(measure(tuning, holder));
    writeTrials(trials, workspace.trials);
    return &trials.all.back();
  }

  void build(const Tuning &tuning) {
    plan.tuning = tuning;
    writePlan(plan, workspace.draft, fingerprints);
    builder.buildParallel(workspace.draft);
  }

  /// Only one that seems to win is run again.
  Trial measure(const Tuning &tuning, const Trial *holder) {
    const bool mayChangeOutput = !sitesWithOtherBytes(tuning, setting.catalogue).empty();
    Trial trial{tuning};
    try {
      build(tuning);
      do {
        const Outcome outcome = trainer.attempt({}, 10 + 4 * reference.seconds());
        if (const auto difference = reference.findDifference(outcome);
            difference && (!mayChangeOutput || !outcome.failure.empty()))
          throw Error("the result differs: " + *difference);
        if (trial.seconds.empty())
          trial.quality = measureQuality();
        trial.seconds.insert(std::ranges::upper_bound(trial.seconds, outcome.seconds),
                             outcome.seconds);
      } while (trial.seconds.size() < runsToWin &&
               (holder == nullptr || (trial.seconds.front() < holder->seconds.front() &&
                                      trial.quality >= trials.all.front().quality)));
      say(fmt::format("  {:.3f} s with {}", trial.seconds.front(), describe(tuning)));
    } catch (const Error &error) {
      trial.seconds.clear();
      trial.failure = error.what();
      say(fmt::format("  refused {}: {}", describe(tuning), trial.failure));
    }
    return trial;
  }

  [[nodiscard]] double measureQuality() const {
    if (wishes.quality.empty())
      return 0;
    const fs::path output = workspace.logs / "quality.stdout";
    const fs::path errors = workspace.logs / "quality.stderr";
    if (const Ending ending =
            parloom::run({inShell(wishes.quality), {}, output, errors, std::nullopt});
        !ending.succeeded())
      throw Error(fmt::format("the --quality command {}{}", ending.describe(), endOfLog(errors)));
    const std::string text = readFile(output);
    char *end = nullptr;
    const double quality = std::strtod(text.c_str(), &end);
    if (end == text.c_str() || !std::isfinite(quality))
      throw Error("the --quality command printed no number" + endOfLog(output));
    return quality;
  }

  void adopt(const Tuning &tuning) {
    say("building with " + describe(tuning));
    build(tuning);
    stopIfInterrupted();
    fs::rename(workspace.draft, workspace.plan);
    trials.chosen = tuning;
    writeTrials(trials, workspace.trials);
    try {
      for (const auto &[site, choice] : tuning.components)
        components::Index().countUse(choice.component);
    } catch (const Error &error) {
      say(std::string("the uses were not counted: ") + error.what());
    }
  }

  [[nodiscard]] std::string summary(const Trial &chosen) const {
    const double before = trials.all.front().seconds.front();
    std::string text;
    if (trials.hasQuality) {
      text = "Pick  Speed-up     Quality  Choice\n";
      unsigned place = 0;
      for (const Trial *trial : trials.front())
        text +=
            fmt::format("{:>4}  {:>7.2f}x  {:>10.6g}  {}\n", ++place,
                        before / trial->seconds.front(), trial->quality, describe(trial->tuning));
      text += fmt::format(
          "As written, the quality is {:.6g}. `--pick N` chooses another trade-off.\n\n",
          trials.all.front().quality);
    }
    if (chosen.tuning != earlier && !(plan.regions.empty() && plan.loops.empty()))
      say("the choice changes the code, so run `parloom build` to fit the parallel regions to it");
    return text + fmt::format(
                      "Chose {}.\nTraining takes {:.2f} s instead of {:.2f} s: {:.2f}x, from {}.\n",
                      describe(chosen.tuning), chosen.seconds.front(), before,
                      before / chosen.seconds.front(), counted(trials.all.size(), "candidate"));
  }

  const Workspace &workspace;
  const Request &request;
  Builder &builder;
  const TuneRequest &wishes;
  const std::int64_t began = recordClock();
  const components::Setting setting;
  Trainer trainer;
  Reference reference;
  Plan plan;
  /// The plan's choice, and the part of it that is not searched.
  Tuning earlier;
  Tuning kept;
  Fingerprints fingerprints;
  Trials trials;
};

} // namespace

std::string tuneProject(const Workspace &workspace, const Request &request,
                        const TuneRequest &wishes) {
  holdSignals();
  claim(workspace);
  rememberRequest(request, workspace.request);
  return withBuilder(workspace, request, [&](const Request &captured, Builder &builder) {
    return Tuner(workspace, captured, builder, wishes).run();
  });
}

} // namespace parloom
