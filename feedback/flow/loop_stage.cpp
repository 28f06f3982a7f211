#include "feedback/flow/loop_stage.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/clone_list.h"
#include "feedback/questions/answers.h"
#include "feedback/system/progress.h"

namespace parloom {

LoopStage::LoopStage(const Profiling &profiling, const LoopProofs &proofs,
                     const ProjectSettings &settings, unsigned cores, bool timed)
    : profiling(profiling), proofs(proofs), answers(settings.answers), cores(cores), timed(timed) {
  std::set<Backend> allowed = settings.backends.forLoops;
  // Only a measurement can speak for Polly.
  if (!timed && allowed.contains(Backend::Threads))
    allowed = {Backend::Threads};
  loops = suitedLoops(profiling.candidates.loops, proofs, profiling.profile, allowed);
  for (auto &[name, loop] : loops)
    if (isRuledOut(proofs.at(name), answers))
      loop.backends.erase(Backend::Threads);
  std::erase_if(loops, [](const auto &each) { return each.second.backends.empty(); });
}

void LoopStage::tryVariants(Verifier &verifier, unsigned runs) {
  double share = 0;
  for (const auto &[name, loop] : loops)
    share += shareOf(name, profiling.profile);
  if (loops.empty() || (timed && share < hotShare))
    return;
  Plan draft;
  draft.loops = loops;
  listSummaries(draft, profiling.facts, profiling.profile);
  const MeasureLoops measure = [&](const LoopChoice &choice) -> std::optional<Measurement> {
    verifier.build(draft);
    try {
      return verifier.measure({}, choice);
    } catch (const WrongResult &) {
      if (!usesPolly(choice))
        throw;
      say("  it has not, so Polly's variant is left out");
      return std::nullopt;
    }
  };
  selected =
      timed ? selectLoops(loops, profiling.profile, cores, runs, measure, profiling.kept.variants)
            : selectLoopsUntimed(loops, profiling.profile, cores, measure);
}

void LoopStage::giveUpPolly() {
  for (auto &[name, result] : selected.results)
    std::erase_if(result.variants, [](const auto &each) { return each.first != Backend::Threads; });
  selected.chosen = (timed ? chooseFastest : chooseOutermost)(selected.results, profiling.profile);
}

LoopChoice LoopStage::vouchedFor() const {
  LoopChoice choice;
  for (const auto &[name, loop] : loops)
    if (loop.backends.contains(Backend::Threads) &&
        isVouchedForThreads(proofs.at(name), findVariant(selected.results, name, Backend::Threads),
                            answers))
      choice[name] = Backend::Threads;
  return choice;
}

Gains LoopStage::predictedGains() const {
  LoopChoice threaded;
  for (const auto &[name, loop] : loops)
    if (loop.backends.contains(Backend::Threads))
      threaded[name] = Backend::Threads;
  const LoopResults results = evaluateUntimed({threaded, Measurement()}, profiling.profile, cores);
  return parloom::gainsOf(threaded, results, profiling.profile);
}

Gains LoopStage::gainsOf(const LoopChoice &choice) const {
  LoopResults results = selected.results;
  for (const auto &[name, backend] : vouchedFor()) {
    Variant &variant = results[name].variants[backend];
    variant.saving = predictedSaving(name, profiling.profile, cores);
    variant.reach = 1;
  }
  return parloom::gainsOf(choice, results, profiling.profile);
}

Plan LoopStage::withLoops(Plan plan, const LoopChoice &choice) const {
  plan.loops.clear();
  for (const auto &[name, backend] : choice) {
    PlannedLoop &loop = plan.loops[name] = loops.at(name);
    loop.backends = {backend};
    // The profile's time includes that of the probes inside.
    if (const auto result = selected.results.find(name);
        result != selected.results.end() && result->second.entrySeconds)
      loop.entryNs = rounded(*result->second.entrySeconds * 1e9);
  }
  listSummaries(plan, profiling.facts, profiling.profile);
  return plan;
}

} // namespace parloom
