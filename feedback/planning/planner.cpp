// Chooses among nested regions. Only the outermost of them has the helpers at run time.
#include "feedback/planning/planner.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/clone_list.h"
#include "feedback/planning/judgement.h"

#include <algorithm>

namespace parloom {
namespace {

using Choice = std::vector<const Judgement *>;

/// Each region costs code, and time to verify. As a part of the training time.
constexpr double priceOfRegion = 0.01;

double partInside(const std::vector<std::string> &members, const Choice &outer,
                  const TimeProfile &profile) {
  std::set<std::string> names;
  for (const Judgement *judgement : outer)
    names.insert(judgement->members.begin(), judgement->members.end());
  return Nesting(profile, names).partInside(members);
}

double partInsideOthers(const Judgement &inner, Choice choice, const TimeProfile &profile) {
  std::erase(choice, &inner);
  return partInside(inner.members, choice, profile);
}

/// Leaves each region with what it saves beyond the loops that it would take the cores from.
void yieldToLoops(Judgement &judgement, const Gains &loops, const TimeProfile &profile) {
  if (!judgement.verdict.parallel || judgement.isVouchedFor)
    return;
  const double rivalSeconds = gainWithin(judgement.members, loops, profile) * profile.seconds;
  judgement.savedSeconds -= rivalSeconds;
  Nesting::Weights around;
  for (const Gain &loop : loops)
    if (std::ranges::count(judgement.members, loop.members.front()) == 0)
      around[loop.members.front()] = loop.reach;
  if (Nesting(profile, around).partInside(judgement.members) > 0.5 ||
      (rivalSeconds > 0 && judgement.savedSeconds <= priceOfRegion * profile.seconds))
    keepSerial(judgement.verdict, "loops-are-better", "proved loops gain more than helpers would");
}

Choice bestChoice(const std::vector<Judgement> &judgements, const TimeProfile &profile) {
  Choice open;
  Choice vouchedFor;
  for (const Judgement &judgement : judgements)
    if (judgement.verdict.parallel)
      (judgement.isVouchedFor ? vouchedFor : open).push_back(&judgement);
  Choice best;
  double bestSaving = 0;
  for (unsigned subset = 1; subset < 1U << open.size(); ++subset) {
    Choice choice;
    for (std::size_t i = 0; i < open.size(); ++i)
      if ((subset >> i & 1) != 0)
        choice.push_back(open[i]);
    double saving = 0;
    for (const Judgement *chosen : choice)
      saving += chosen->savedSeconds * (1 - partInsideOthers(*chosen, choice, profile)) -
                priceOfRegion * profile.seconds;
    if (saving > bestSaving) {
      bestSaving = saving;
      best = choice;
    }
  }
  best.insert(best.end(), vouchedFor.begin(), vouchedFor.end());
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
    if (partInside({firstMemberOf(verdict.region)}, {chosen}, profile) > 0.5) {
      keepNested(verdict, chosen->verdict);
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

Planning choosePlan(const ProgramFacts &facts, const TimeProfile &profile, const Judge &judge,
                    std::vector<Judgement> judgements, const Gains &loops) {
  std::set<std::string> judged;
  for (Judgement &judgement : judgements) {
    yieldToLoops(judgement, loops, profile);
    judged.insert(judgement.verdict.region);
  }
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
    if (!judged.contains(name))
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
