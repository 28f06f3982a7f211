// What the planner concludes about each hot region, in the user's own names.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/formats/source_line.h"
#include "feedback/planning/scaling.h"

#include <cstdint>
#include <string>
#include <vector>

namespace parloom {

/// "file:line".
std::string formatPlace(const SourceLine &place);

/// A value, or a location, that one iteration or sibling passes to another.
struct Dependence {
  /// "flow" (write, then read), "anti" (read, then write) or "output" (write, then write).
  std::string kind;
  std::string variable;
  SourceLine from;
  SourceLine to;
  /// How often the sampled iterations showed it.
  std::uint64_t count = 0;
  /// "head", "tail", "counter", "harmless", "rare" or "blocks".
  std::string treatment;
};

struct Verdict {
  /// The region's name, as in the plan.
  std::string region;
  /// "loop", "call" or "siblings".
  std::string kind;
  SourceLine location;
  /// The last line of the region's own code.
  unsigned lastLine = 0;
  /// Its part of the training run's time, from 0 to 1.
  double share = 0;
  /// Whether it is in the plan, and with which back end: speculation, or one of backendNames.
  bool parallel = false;
  std::string backend;
  /// For a serial region: a stable id, a sentence, and what change would free it (may be empty).
  std::string reasonId;
  std::string reason;
  std::string advice;
  /// With the id "nested", the name of the planned region around it.
  std::string partOf;
  /// Of the whole program, with only this region in parallel.
  double predictedSpeedup = 1;
  Scaling scaling;
  std::vector<SourceLine> head;
  std::vector<SourceLine> tail;
  std::vector<Dependence> dependences;
};

void keepSerial(Verdict &verdict, std::string id, std::string reason, std::string advice = "");
void keepNested(Verdict &verdict, const Verdict &outer);
void putInPlan(Verdict &verdict, std::string_view backend);

/// Such as "parallel (threads)".
std::string describeBackend(const std::string &backend);

struct Planning {
  Plan plan;
  /// Hottest first.
  std::vector<Verdict> verdicts;
};

} // namespace parloom
