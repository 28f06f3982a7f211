// Judges one region alone: whether helpers can run it, and how much time that would save.
#pragma once

#include "feedback/planning/nesting.h"
#include "feedback/planning/partition.h"
#include "feedback/planning/planner.h"

namespace parloom {

struct Judgement {
  /// Parallel if it is worth trying.
  Verdict verdict;
  std::vector<std::string> members;
  PlannedRegion planned;
  std::map<std::string, FunctionSlice> functions;
  std::map<std::string, SiteSet> calleeTails;
  double savedSeconds = 0;
  /// A user's answer puts it in the plan, whatever it saves in training.
  bool isVouchedFor = false;
};

class Judge {
public:
  /// `graphs` holds what the plugin wrote for the candidates, and `samples` what their tracers
  /// wrote.
  Judge(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
        std::filesystem::path graphs, const std::filesystem::path &samples);

  [[nodiscard]] Judgement ofCandidate(const std::string &name, const PlannedRegion &planned) const;
  /// For a hot loop or call that was not traced.
  [[nodiscard]] Verdict ofOther(const std::string &name) const;

private:
  [[nodiscard]] Verdict describe(const std::string &name,
                                 const std::vector<std::string> &members) const;

  const ProgramFacts &facts;
  const TimeProfile &profile;
  const Machine &machine;
  std::filesystem::path graphs;
  std::map<std::string, Sample> samples;
  std::map<std::string, std::string> refusals;
};

Scaling scalingUnderHelpers(const std::vector<std::string> &members, const PlannedRegion &planned,
                            const Partition &partition, const TimeProfile &profile,
                            const Machine &machine);

/// `judgements` are those of the candidates. A region is planned if it saves more than the `loops`
/// that it would take the cores from. `profile` also covers regions that earlier rounds dropped.
Planning choosePlan(const ProgramFacts &facts, const TimeProfile &profile, const Judge &judge,
                    std::vector<Judgement> judgements, const Gains &loops);

} // namespace parloom
