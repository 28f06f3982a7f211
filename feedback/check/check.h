// `parloom check`: is the plan current, the result the same, and the program still faster?
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

#include <optional>

namespace parloom {

/// Each is the command's exit status if that check fails.
enum class Check : std::uint8_t { Plan = 3, Result = 4, Speed = 5 };

struct Finding {
  enum class State : std::uint8_t { Passed, Failed, Skipped };

  Check check;
  State state;
  std::string message;
};

const char *nameOf(Check check);

/// One finding for each check, the gravest first. Without `floor`, nothing is timed. Never changes
/// the plan. Throws Error if the serial program cannot be built or trained.
std::vector<Finding> checkProject(const Workspace &workspace, const Request &request,
                                  std::optional<double> floor);

} // namespace parloom
