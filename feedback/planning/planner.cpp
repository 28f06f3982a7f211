// Chooses among nested regions. Only the outermost of them has the helpers at run time.
#include "feedback/planning/planner.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/clone_list.h"
#include "feedback/planning/judgement.h"

#include <algorithm>

namespace parloom {
namespace {

using Choice = std::vector<const Judgement *>;

/// Answers how much of a region's time passes inside some others.
class Nesting {
public:
  Nesting(const TimeProfile &profile, const Choice &outer) : profile(profile) {
    for (const Judgement *judgement : outer)
      for (const std::string &member : judgement->members)
        known[member] = 1;
  }

  /// A loop counts as inside the group of which it is a member.
  double partInside(const std::string &name) {
    const auto time = profile.regions.find(name);
    // The first answer also ends the search under recursion.
    if (!known.try_emplace(name, 0).second || time == profile.regions.end())
      return known[name];
    double part = 0;
    for (const auto &[parent, seconds] : time->second.secondsByParent)
      if (seconds > 0)
        part += partInside(parent) * seconds / time->second.seconds;
    return known[name] = std::min(part, 1.0);
  }

private:
  const TimeProfile &profile;
  std::map<std::string, double> known;
};

double partInside(const Judgement &inner, Choice outer, const TimeProfile &profile) {
  std::erase(outer, &inner);
  Nesting nesting(profile, outer);
  double part = 1;
  for (const std::string &member : inner.members)
    part = std::min(part, nesting.partInside(member));
  return part;
}

Choice bestChoice(const std::vector<Judgement> &judgements, const TimeProfile &profile) {
  // Each region costs code, and time to verify.
  const double price = 0.01 * profile.seconds;
  Choice best;
  double bestSaving = 0;
  for (unsigned subset = 1; subset < 1U << judgements.size(); ++subset) {
    Choice choice;
    for (std::size_t i = 0; i < judgements.size(); ++i)
      if ((subset >> i & 1) != 0 && judgements[i].verdict.parallel)
        choice.push_back(&judgements[i]);
    double saving = 0;
    for (const Judgement *chosen : choice)
      saving += chosen->savedSeconds * (1 - partInside(*chosen, choice, profile)) - price;
    if (saving > bestSaving) {
      bestSaving = saving;
      best = choice;
    }
  }
  return best;
}

Plan planOf(const Choice &choice) {
  Plan plan;
  std::map<std::string, FunctionSlice> functions;
  for (const Judgement *chosen : choice) {
    plan.regions[chosen->verdict.region] = chosen->planned;
    for (const auto &[key, sites] : chosen->calleeTails)
      plan.tails[key].insert(sites.begin(), sites.end());
    for (const auto &[key, slice] : chosen->functions) {
      functions[key].sites.insert(slice.sites.begin(), slice.sites.end());
      functions[key].isPartial |= slice.isPartial;
    }
  }
  for (const auto &[key, slice] : functions)
    if (slice.isPartial)
      plan.predictors[key] = slice.sites;
  return plan;
}

/// Says so if a chosen region holds most of this one.
bool noteIfInside(Verdict &verdict, const Choice &choice, const TimeProfile &profile) {
  for (const Judgement *chosen : choice)
    if (Nesting(profile, {chosen}).partInside(firstMemberOf(verdict.region)) > 0.5) {
      keepSerial(verdict, "nested",
                 "it is part of the parallel region at " + formatLine(chosen->verdict.location));
      return true;
    }
  return false;
}

/// Hot loops, and the hot calls that no region inside them accounts for.
std::vector<std::string> regionsToReport(const ProgramFacts &facts, const TimeProfile &profile) {
  std::map<std::string, double> explained;
  for (const auto &[name, time] : profile.regions)
    for (const auto &[parent, seconds] : time.secondsByParent)
      explained[parent] += seconds;
  std::vector<std::string> names;
  for (const auto &[name, time] : profile.regions)
    if (const auto region = facts.regions.find(name);
        region != facts.regions.end() && time.entries != 0 &&
        time.seconds >= hotShare * profile.seconds &&
        (region->second.isLoop || explained[name] < time.seconds / 2))
      names.push_back(name);
  return names;
}

} // namespace

Planning choosePlan(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
                    const Plan &candidates, const std::filesystem::path &graphs,
                    const std::filesystem::path &samples) {
  const Judge judge(facts, profile, machine, graphs, samples);
  std::vector<Judgement> judgements;
  judgements.reserve(candidates.regions.size());
  for (const auto &[name, planned] : candidates.regions)
    judgements.push_back(judge.ofCandidate(name, planned));
  const Choice choice = bestChoice(judgements, profile);

  Planning planning{planOf(choice), {}};
  listClones(planning.plan, facts, profile);
  for (const Judgement &judgement : judgements) {
    Verdict verdict = judgement.verdict;
    if (verdict.parallel && !planning.plan.regions.contains(verdict.region) &&
        !noteIfInside(verdict, choice, profile))
      keepSerial(verdict, "inner-is-better", "the regions inside it gain more");
    planning.verdicts.push_back(std::move(verdict));
  }
  for (const std::string &name : regionsToReport(facts, profile))
    if (!candidates.regions.contains(name))
      noteIfInside(planning.verdicts.emplace_back(judge.ofOther(name)), choice, profile);
  std::ranges::sort(planning.verdicts, std::greater(), &Verdict::share);
  return planning;
}

Plan withoutRegions(const Plan &plan, const std::set<std::string> &dropped,
                    const ProgramFacts &facts, const TimeProfile &profile) {
  Plan smaller = plan;
  for (const std::string &name : dropped)
    smaller.regions.erase(name);
  listClones(smaller, facts, profile);
  return smaller;
}

} // namespace parloom
