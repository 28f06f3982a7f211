// The names of the files that the driver and the wrapper share.
#pragma once

namespace parloom::layout {

/// In the project's root.
inline constexpr const char *plan = "parloom.plan";
inline constexpr const char *settings = "parloom.toml";
inline constexpr const char *state = ".parloom";

/// In the state folder: one record for each compile or link command.
inline constexpr const char *commands = "commands";
/// Also there: the descriptions of segments, for `parloom predict`.
inline constexpr const char *segments = "segments";
/// Also there, from the probe stage: the tables of regions, and the candidates' graphs.
inline constexpr const char *modules = "modules";
inline constexpr const char *graphs = "graphs";
/// Also there: the regions that get no probes.
inline constexpr const char *fbFile = "fb_file";
/// Also there: a folder for each compile command, with what the plugin found in its sources.
inline constexpr const char *units = "units";
/// In such a folder: the headers that they include, one a line.
inline constexpr const char *headers = "headers";

inline constexpr const char *unitFactsExtension = ".json";
inline constexpr const char *sampleExtension = ".sample";

} // namespace parloom::layout
