// What a parallel build left in the user's tree, and whether it is still there and current.
#pragma once

#include "feedback/formats/command_record.h"
#include "feedback/incremental/program.h"
#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

namespace parloom {

struct BuiltCommand {
  std::vector<std::filesystem::path> outputs;
  std::int64_t startedAt = 0;
  std::uint64_t outputStamp = 0;
  /// Of its folder of summaries.
  std::uint64_t unitStamp = 0;
  /// The inputs that the build has since deleted.
  unsigned missingInputs = 0;
  /// For a link, the digest of its arguments.
  std::uint64_t linking = 0;
};

/// The code of one command's sources.
struct BuiltUnit {
  /// In the workspace's folder of summaries.
  std::vector<std::string> files;
  /// The digest of the compiler options that shape the code.
  std::uint64_t options = 0;

  bool operator==(const BuiltUnit &) const = default;
};

struct BuiltTree {
  /// These two are by a command's first output.
  std::map<std::filesystem::path, BuiltCommand> commands;
  std::map<std::filesystem::path, BuiltUnit> units;
  /// The digests of the sources that the plugin does not see, such as assembly.
  std::map<std::filesystem::path, std::uint64_t> opaqueSources;
  /// Of the build and clean commands, the files that they name, and variables such as CFLAGS.
  std::uint64_t invocation = 0;
  std::uint64_t makefiles = 0;
  std::int64_t describedAt = 0;
};

/// Also copies the commands' summaries to the workspace's folder for them.
BuiltTree describeTree(const std::vector<CommandRecord> &commands, const Workspace &workspace,
                       const Request &request);

std::uint64_t digestOfInvocation(const std::vector<CommandRecord> &commands,
                                 const Workspace &workspace, const Request &request);
std::uint64_t digestOfMakefiles(const std::vector<CommandRecord> &commands,
                                const Workspace &workspace);
std::uint64_t stampOfUnit(const CommandRecord &command, const Workspace &workspace);

/// Its sources, their headers, and the files that it links.
std::vector<std::string> inputsOf(const CommandRecord &command, const Workspace &workspace);

/// Whether a source or a header of these commands has changed since that time.
bool wasEditedSince(std::int64_t time, const std::vector<CommandRecord> &commands,
                    const Workspace &workspace);

/// Throws FormatError if a summary is missing or damaged.
Program readProgram(const BuiltTree &tree, const Workspace &workspace);

/// BuiltCommand::linking for this command.
std::uint64_t digestOfLink(const CommandRecord &command);

} // namespace parloom
