// The arguments that the wrapper adds to the user's.
#pragma once

#include "compiler-wrapper/command.h"
#include "compiler-wrapper/settings.h"

namespace parloom::wrapper {

/// Whether a build system runs this command only to learn what the compiler can do.
bool isConfigureTest(const Command &command);

/// Whether Clang gets the plugin for this command.
bool usesPlugin(const Command &command, const Settings &settings);

/// Clang's arguments. `parts` is the folder of the plugin and the runtime.
std::vector<std::string> withAdditions(std::vector<std::string> arguments, const Command &command,
                                       const Settings &settings,
                                       const std::filesystem::path &parts);

} // namespace parloom::wrapper
