// `parloom tune`: searches components, their tunables and compiler options together.
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

namespace parloom {

struct TuneRequest {
  double budgetSeconds = 120;
  unsigned seed = 1;
  /// A shell command that checks the output of training, and prints a number. Higher is better.
  std::string quality;
  /// The place on the Pareto front to choose, from 1. With 0, the fastest that loses no quality.
  unsigned pick = 0;
  bool mayTieToProcessor = false;
  /// "options", "components" or empty.
  std::string only;
};

/// Leaves the choice in the plan, and the program built from that. Returns what to print. If it
/// throws, the plan is as it was.
std::string tuneProject(const Workspace &workspace, const Request &request,
                        const TuneRequest &wishes);

} // namespace parloom
