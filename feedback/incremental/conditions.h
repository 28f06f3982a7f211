// All but the program's code that the result of `parloom build` depends on.
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

#include <map>
#include <optional>
#include <set>

namespace parloom {

/// Under which the profiles were taken.
struct Conditions {
  std::filesystem::path root;
  /// Of Parloom's files and Clang.
  std::uint64_t installation = 0;
  unsigned cores = 0;
  /// Of the training commands, the variables that they name, and the --output files' names.
  std::uint64_t training = 0;
  /// The digests of the files that those commands name, but for those that builds or training
  /// write.
  std::map<std::filesystem::path, std::uint64_t> trainingInputs;
  /// All that they name, so that one more that matches a pattern shows.
  std::set<std::filesystem::path> named;
};

/// `trainedSince` is a time after the first build and before the first training run.
Conditions presentConditions(const Workspace &workspace, const Request &request, unsigned cores,
                             std::int64_t trainedSince);

/// Why profiles from under those conditions no longer count, if so.
std::optional<std::string> findChangedCondition(const Conditions &earlier,
                                                const Workspace &workspace, const Request &request,
                                                unsigned cores);

} // namespace parloom
