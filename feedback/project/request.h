// The arguments of `parloom build`, which it remembers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parloom {

struct Request {
  /// A program and its arguments.
  std::vector<std::string> build;
  /// Shell commands.
  std::vector<std::string> training;
  /// Files that training writes, to be compared too.
  std::vector<std::string> outputs;
  /// A shell command, or empty.
  std::string clean;
  /// Whether Bear is to capture the build's commands.
  bool usesBear = false;
  /// A compile_commands.json that stands in for Bear's, or empty.
  std::string database = {};
  /// "mpi", or else "auto" or empty.
  std::string backend = {};

  [[nodiscard]] bool isForMpi() const { return backend == "mpi"; }
  bool operator==(const Request &) const = default;
};

/// Without a build command, what `given` lacks comes from the request remembered in `file`.
/// Throws Error if the build or training command is still missing.
Request completeRequest(Request given, const std::filesystem::path &file);

void rememberRequest(const Request &request, const std::filesystem::path &file);

/// As one would type it.
std::string commandLineOf(const Request &request);

} // namespace parloom
