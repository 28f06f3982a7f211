// Notes a command for the driver, which must know what to rebuild.
#pragma once

#include "compiler-wrapper/settings.h"

namespace parloom::wrapper {

/// `arguments` starts with the compiler's name. Returns the empty folder in which the plugin is to
/// describe the sources, or no path.
std::filesystem::path recordCommand(const Command &command, std::vector<std::string> arguments,
                                    const Settings &settings);

} // namespace parloom::wrapper
