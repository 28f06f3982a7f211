// Makes the user's own build command compile everything again, for one stage after another.
#pragma once

#include "feedback/formats/command_record.h"
#include "feedback/project/request.h"
#include "feedback/project/workspace.h"
#include "feedback/system/process.h"

#include <set>

namespace parloom {

/// Each build throws Error if the command fails or compiles nothing through the wrappers.
class Builder {
public:
  Builder(const Workspace &workspace, const Request &request);

  /// Also writes the project model.
  void buildPlain();
  /// With dependence tracers for the regions of `candidates`, unless that is empty.
  void buildProbed(const std::filesystem::path &candidates);
  /// For `parloom predict`; `purpose` is a value of environment::segments.
  void buildSegmented(const char *purpose);
  void buildParallel(const std::filesystem::path &plan);

  // These two apply a plan that is verified.
  /// Runs the build as the user would, but for the `stale` files. It may compile nothing.
  void buildAsNeeded(const std::filesystem::path &plan,
                     const std::set<std::filesystem::path> &stale);
  /// Compiles everything, and writes the project model.
  void buildAfresh(const std::filesystem::path &plan);

  /// The commands since the start of the last build that compiled everything.
  [[nodiscard]] std::vector<CommandRecord> latestCommands() const { return commandsSince(started); }

  /// Deletes what was compiled or linked since the last plain build. Returns whether there was any.
  bool removeUnverified();

  /// Those of the last build. Training gets them too, since `make check` compiles as well.
  [[nodiscard]] const Variables &variables() const { return stageVariables; }
  [[nodiscard]] unsigned builds() const { return buildCount; }

private:
  std::vector<CommandRecord> build(const char *stage, const std::filesystem::path &plan);
  void rebuild(const char *stage, const std::filesystem::path &plan);
  void setStage(const char *stage, const std::filesystem::path &plan);
  void runBuildCommand();
  void runWithoutArchives();
  void clean();
  [[nodiscard]] std::vector<CommandRecord> commandsSince(std::int64_t time) const;

  const Workspace &workspace;
  const Request &request;
  Variables stageVariables;
  /// Those that the plain build made and linked.
  std::set<std::filesystem::path> ownArchives;
  std::optional<std::int64_t> unverifiedSince;
  std::int64_t started = 0;
  unsigned buildCount = 0;
};

} // namespace parloom
