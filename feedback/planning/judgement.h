// Judges one region alone: whether helpers can run it, and how much time that would save.
#pragma once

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
};

class Judge {
public:
  Judge(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
        std::filesystem::path graphs, const std::filesystem::path &samples);

  [[nodiscard]] Judgement ofCandidate(const std::string &name, const PlannedRegion &planned) const;
  /// For a hot loop or call that was not traced.
  [[nodiscard]] Verdict ofOther(const std::string &name) const;

private:
  [[nodiscard]] Verdict describe(const std::string &name,
                                 const std::vector<std::string> &members) const;
  [[nodiscard]] double secondsSaved(const Judgement &judgement, const Partition &partition) const;

  const ProgramFacts &facts;
  const TimeProfile &profile;
  const Machine &machine;
  std::filesystem::path graphs;
  std::map<std::string, Sample> samples;
  std::map<std::string, std::string> refusals;
};

void keepSerial(Verdict &verdict, std::string id, std::string reason, std::string advice = "");

std::string formatLine(const SourceLine &line);

} // namespace parloom
