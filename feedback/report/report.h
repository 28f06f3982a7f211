// What the last `parloom build` found. Its JSON form is described in docs/formats.md.
#pragma once

#include "feedback/planning/verdict.h"
#include "feedback/training/statistics.h"

#include <optional>

namespace parloom {

struct ConditionReport {
  std::string statement;
  /// Entries in which training found it false.
  std::uint64_t failures = 0;
};

struct TrialReport {
  std::string backend;
  /// Of the loop itself.
  double speedup = 1;
  bool changedResult = false;
};

/// What static analysis says about a loop, and what training made of that.
struct ProofReport {
  /// "safe", "conditional" or "unsafe".
  std::string safety;
  std::vector<ConditionReport> conditions;
  std::vector<std::string> treatments;
  /// Why it is unsafe.
  std::string reasonId;
  std::string reason;
  std::uint64_t guardPasses = 0;
  std::uint64_t guardFailures = 0;
  std::vector<TrialReport> trials;
};

/// Something that neither analysis nor training could decide.
struct Question {
  std::string id;
  std::string region;
  SourceLine location;
  double share = 0;
  std::string text;
  /// What "yes" gives the loop, and by how much all training would then gain if that is right.
  std::string backend;
  double predictedSpeedup = 1;
  std::string observed;
};

struct AnswerReport {
  std::string id;
  std::string region;
  std::string question;
  /// "yes" or "no".
  std::string answer;
  bool isStale = false;
};

struct RegionReport {
  Verdict verdict;
  /// Of the whole training run, with only this region in parallel.
  std::optional<double> measuredSpeedup;
  /// From a training run of the parallel program.
  std::optional<RegionStatistics> statistics;
  std::optional<ProofReport> proof = std::nullopt;
  /// Of a nest under MPI: a sentence for each part that the ranks share out.
  std::vector<std::string> phases = {};
};

/// One round of timing.
struct RoundReport {
  std::size_t regions = 0;
  /// The probes' part of the run.
  double overhead = 0;
  /// The regions and functions that then lost their probes.
  std::size_t removed = 0;
};

struct Report {
  static constexpr int version = 1;

  /// Hottest first.
  std::vector<RegionReport> regions;
  /// Those that had no answer, hottest first.
  std::vector<Question> questions;
  /// The ids of the answers that fit no question of this program.
  std::vector<std::string> staleAnswers;
  double serialSeconds = 0;
  /// Nothing if the parallel program was not timed, or no region pays.
  std::optional<double> parallelSeconds;
  unsigned cores = 0;
  /// The outputs that differ between the serial program's own runs.
  std::vector<std::string> unstable;
  /// Whether the program did work on threads of its own, which the regions leave out.
  bool hasOtherThreads = false;

  /// In the last round, as a part of the run.
  double probeOverhead = 0;
  std::vector<RoundReport> rounds;
  unsigned builds = 0;
  unsigned trainingRuns = 0;
  /// What an incremental build redid, and why.
  std::vector<std::string> redone;
  /// Whether code has changed since the program was last compared and timed.
  bool predatesEdit = false;
};

std::string toJson(const Report &report);
std::string toJson(std::vector<Question> questions);
std::string toJson(std::vector<AnswerReport> answers);
/// For text that `toJson` made.
Report reportFromJson(const std::string &text);
void writeReport(const Report &report, const std::filesystem::path &file);
/// Throws Error for a file that is damaged or of another version.
Report readReport(const std::filesystem::path &file);

} // namespace parloom
