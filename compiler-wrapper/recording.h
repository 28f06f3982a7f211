// Notes a command for the driver, which must know what to rebuild.
#pragma once

#include "compiler-wrapper/command.h"

namespace parloom::wrapper {

/// `arguments` starts with the compiler's name.
void recordCommand(const Command &command, std::vector<std::string> arguments,
                   const std::filesystem::path &state);

} // namespace parloom::wrapper
