// Runs one of the user's commands.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace parloom {

/// Changes to this process's environment. No value removes the variable.
using Variables = std::map<std::string, std::optional<std::string>>;

struct Process {
  /// The first is looked up in PATH.
  std::vector<std::string> arguments;
  Variables variables;
  /// Where stdout and stderr go; they may be one file. Standard input is empty.
  std::filesystem::path output;
  std::filesystem::path errors;
  std::optional<double> limitSeconds;
};

struct Ending {
  /// As waitpid gives it.
  int status = 0;
  bool timedOut = false;
  double seconds = 0;

  [[nodiscard]] bool succeeded() const { return status == 0 && !timedOut; }
  /// Such as "exited with status 2".
  [[nodiscard]] std::string describe() const;
};

/// Needs `holdSignals`. Throws Error if the command cannot start. Throws Interrupted once the
/// command, and all that it started, has been stopped.
Ending run(const Process &process);

/// The arguments that hand `command` to the shell.
std::vector<std::string> inShell(const std::string &command);

} // namespace parloom
