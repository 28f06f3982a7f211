// `parloom predict`: makes the small runs, unless their results are stored.
#pragma once

#include "feedback/prediction/prediction.h"
#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

namespace parloom {

struct PredictRequest {
  /// A shell command in which "{n}" stands for the size.
  std::string command;
  std::int64_t from = 0;
  std::int64_t to = 0;
  bool measuresAgain = false;
};

/// `given` may name a build command. Leaves the program built from the plan. Throws Error.
Prediction predictProject(const Workspace &workspace, Request given, const PredictRequest &request);

} // namespace parloom
