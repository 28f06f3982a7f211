// The project model: a compile_commands.json of the plain build.
#pragma once

#include "feedback/formats/command_record.h"

#include <set>

namespace parloom {

/// One entry for each source of each command.
void writeProjectModel(const std::vector<CommandRecord> &commands,
                       const std::filesystem::path &file);

/// The model's sources that none of `commands` compiles.
std::set<std::string> sourcesLeftOut(const std::vector<CommandRecord> &commands,
                                     const std::filesystem::path &file);

} // namespace parloom
