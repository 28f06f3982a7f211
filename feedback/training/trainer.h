// Runs the training commands, and keeps all that a user could see of them.
#pragma once

#include "feedback/project/builder.h"

namespace parloom {

struct Outcome {
  /// By a name such as "stdout of `./app 100`".
  std::map<std::string, std::string> outputs;
  /// The --output files that no command wrote.
  std::vector<std::string> unwritten;
  /// The command that failed, how, and its last output. Empty if all succeeded.
  std::string failure;
  double seconds = 0;
};

class Trainer {
public:
  Trainer(const Workspace &workspace, const Request &request, const Builder &builder)
      : workspace(workspace), request(request), builder(builder) {}

  /// Runs each command once, up to the first that fails. Their PARLOOM_STATS files replace those
  /// in the workspace.
  Outcome attempt(Variables variables, std::optional<double> limitSeconds = std::nullopt);
  /// The same, but throws Error for a failure. `program` is such as "the serial program".
  Outcome train(const std::string &program, const Variables &variables = {});

  [[nodiscard]] unsigned runs() const { return runCount; }

private:
  const Workspace &workspace;
  const Request &request;
  const Builder &builder;
  unsigned runCount = 0;
};

} // namespace parloom
