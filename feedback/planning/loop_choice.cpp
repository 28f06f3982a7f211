#include "feedback/planning/loop_choice.h"

#include <algorithm>

namespace parloom {
namespace {

/// Less is noise: of the loop's own time, and of the training time.
constexpr double leastPartSaved = 0.05;
constexpr double leastSaving = 0.002;
/// Threads keep the loop's own code and can back off, so Polly must be this much faster.
constexpr double pollyHandicap = 0.05;
constexpr double nearlyAll = 0.9;

double meritOf(const LoopResult &result, Backend backend) {
  const double saving = result.variants.at(backend).saving;
  return backend == Backend::Threads ? saving : saving - pollyHandicap * (result.share - saving);
}

std::optional<Backend> fastestOf(const LoopResult &result) {
  std::optional<Backend> best;
  for (const auto &[backend, variant] : result.variants)
    if (!variant.changesResult &&
        variant.saving >= std::max(leastSaving, leastPartSaved * result.share) &&
        (!best || meritOf(result, backend) > meritOf(result, *best)))
      best = backend;
  return best;
}

/// The part of the loop's time that the chosen loops around it leave to it.
double partLeft(const std::string &loop, const LoopChoice &choice, const LoopResults &results,
                const TimeProfile &profile) {
  Nesting::Weights outer;
  for (const auto &[name, backend] : choice)
    if (const Variant *variant = findVariant(results, name, backend))
      outer[name] = variant->reach;
  return 1 - partInsideOthers(loop, std::move(outer), profile);
}

double meritOf(const LoopChoice &choice, const LoopResults &results, const TimeProfile &profile) {
  double sum = 0;
  for (const auto &[name, backend] : choice)
    sum += meritOf(results.at(name), backend) * partLeft(name, choice, results, profile);
  return sum;
}

/// Times do not give this order, since they may come from different probe rounds.
std::vector<std::string> innermostFirst(const LoopChoice &loops, const TimeProfile &profile) {
  std::vector<std::pair<double, std::string>> byDepth;
  byDepth.reserve(loops.size());
  for (const auto &[name, backend] : loops) {
    double depth = 0;
    for (const auto &[outer, outerBackend] : loops)
      depth += partInside(name, outer, profile);
    byDepth.emplace_back(depth, name);
  }
  std::ranges::sort(byDepth, std::greater());
  std::vector<std::string> names(byDepth.size());
  std::ranges::transform(byDepth, names.begin(), [](const auto &each) { return each.second; });
  return names;
}

void dropCovered(LoopChoice &choice, const LoopResults &results, const TimeProfile &profile) {
  for (const std::string &name : innermostFirst(choice, profile))
    if (partLeft(name, choice, results, profile) < 1 - nearlyAll)
      choice.erase(name);
}

} // namespace

LoopChoice chooseFastest(const LoopResults &results, const TimeProfile &profile) {
  LoopChoice fastest;
  for (const auto &[name, result] : results)
    if (const auto backend = fastestOf(result))
      fastest[name] = *backend;
  // Each loop meets the best choice inside it.
  LoopChoice choice;
  for (const std::string &name : innermostFirst(fastest, profile)) {
    const double without = meritOf(choice, results, profile);
    choice[name] = fastest[name];
    if (meritOf(choice, results, profile) < without)
      choice.erase(name);
  }
  dropCovered(choice, results, profile);
  return choice;
}

LoopChoice chooseOutermost(const LoopResults &results, const TimeProfile &profile) {
  LoopChoice choice;
  for (const auto &[name, result] : results)
    for (const auto &[backend, variant] : result.variants)
      if (!variant.changesResult && variant.reach > 0)
        choice.try_emplace(name, backend);
  dropCovered(choice, results, profile);
  return choice;
}

Gains gainsOf(const LoopChoice &choice, const LoopResults &results, const TimeProfile &profile) {
  Gains gains;
  for (const auto &[name, backend] : choice)
    if (const Variant *variant = findVariant(results, name, backend))
      gains.push_back({{name},
                       std::max(0.0, variant->saving) * partLeft(name, choice, results, profile),
                       variant->reach});
  return gains;
}

const Variant *findVariant(const LoopResults &results, const std::string &loop, Backend backend) {
  const auto result = results.find(loop);
  if (result == results.end())
    return nullptr;
  const auto variant = result->second.variants.find(backend);
  return variant == result->second.variants.end() ? nullptr : &variant->second;
}

} // namespace parloom
