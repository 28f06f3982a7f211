// The names of the files that the driver and the wrapper share.
#pragma once

namespace parloom::layout {

/// In the project's root.
inline constexpr const char *plan = "parloom.plan";
inline constexpr const char *settings = "parloom.toml";
inline constexpr const char *state = ".parloom";

/// In the state folder: one record for each compile or link command.
inline constexpr const char *commands = "commands";

} // namespace parloom::layout
