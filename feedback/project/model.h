// The project model: a compile_commands.json of the plain build.
#pragma once

#include "feedback/formats/command_record.h"
#include "feedback/project/workspace.h"
#include "feedback/system/process.h"

#include <set>

namespace parloom {

/// One entry for each source of each command.
void writeProjectModel(const std::vector<CommandRecord> &commands,
                       const std::filesystem::path &file);

/// The model's sources that none of `commands` compiles.
std::set<std::string> sourcesLeftOut(const std::vector<CommandRecord> &commands,
                                     const std::filesystem::path &file);

/// Has Clang parse the project's sources with these further options, and write nothing itself.
/// Throws Error.
void parseProject(const Workspace &workspace, const std::vector<std::string> &options,
                  Variables variables);

} // namespace parloom
