// `parloom components`, for those who define tasks, write components, and use them.
#pragma once

#include <CLI/App.hpp>

namespace parloom::components {

/// The subcommands run while the command line is parsed.
CLI::App *addCommands(CLI::App &parloom);

} // namespace parloom::components
