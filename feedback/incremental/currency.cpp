#include "feedback/incremental/currency.h"

#include "feedback/planning/candidates.h"
#include "feedback/system/digest.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

bool liesIn(std::string region, const Members &members, const ProgramFacts &facts) {
  for (; facts.regions.contains(region); region = facts.regions.at(region).parentLoop)
    if (std::ranges::count(members, region) != 0)
      return true;
  return false;
}

} // namespace

std::map<std::string, Members> regionsOf(const Plan &plan) {
  std::map<std::string, Members> regions;
  for (const auto &[name, planned] : plan.regions)
    regions[name] = membersOf(name, planned);
  for (const auto &[name, planned] : plan.loops)
    regions[name] = {name};
  return regions;
}

Fingerprints fingerprintsOf(const Plan &plan, const Program &program) {
  Fingerprints fingerprints;
  for (const auto &[name, members] : regionsOf(plan)) {
    if (!std::ranges::all_of(members,
                             [&](const std::string &own) { return program.regions.contains(own); }))
      continue;
    std::string code;
    for (const std::string &member : members)
      code += fmt::format("{:x} ", program.regions.at(member).code.fingerprint);
    std::vector<std::string> callees;
    for (const auto &[call, targets] : program.targets)
      if (liesIn(call, members, program.facts))
        callees.insert(callees.end(), targets.begin(), targets.end());
    for (const std::string &key : program.reachedFrom(callees))
      code += fmt::format("{:x} ", program.procedures.at(key).code.fingerprint);
    fingerprints[name] = fmt::format("{:016x}", digestOfText(code));
  }
  return fingerprints;
}

std::vector<std::string> findOutdated(const Plan &plan, const Fingerprints &planned,
                                      const Program &program) {
  const Fingerprints present = fingerprintsOf(plan, program);
  std::vector<std::string> findings;
  for (const auto &[name, members] : regionsOf(plan)) {
    if (!present.contains(name))
      findings.push_back(name + " is no longer in the program");
    else if (!planned.contains(name))
      findings.push_back(name + " has no fingerprint in the plan");
    else if (planned.at(name) != present.at(name))
      findings.push_back(name + " has changed, or what it calls, or its compiler options");
  }
  return findings;
}

std::vector<std::string> findOutdatedNests(const MpiPlan &plan, const Fingerprints &planned,
                                           const std::vector<NestSurvey> &surveys) {
  std::vector<std::string> findings;
  std::set<std::string> missing = plan.nests;
  for (const NestSurvey &survey : surveys) {
    for (const NestVerdict &nest : survey.nests) {
      if (missing.erase(nest.name) == 0)
        continue;
      if (!nest.reasonId.empty())
        findings.push_back(nest.name + " can no longer be distributed: " + nest.reason);
      else if (!planned.contains(nest.name) || planned.at(nest.name) != nest.digest)
        findings.push_back(nest.name + " has changed");
    }
    for (const CalleeVerdict &callee : survey.callees)
      if (!callee.impurity.empty())
        findings.push_back("'" + callee.name + "' now " + callee.impurity);
  }
  for (const std::string &name : missing)
    findings.push_back(name + " is no longer in the program");
  return findings;
}

} // namespace parloom
