// What Parloom wants of a command: from the driver's variables, or else from the nearest plan.
#pragma once

#include "compiler-wrapper/command.h"
#include "feedback/formats/tuning.h"

namespace parloom::wrapper {

enum class Stage : std::uint8_t { Plain, Probe, Parallel };

/// Paths are absolute, or empty for none.
struct Settings {
  Stage stage = Stage::Plain;
  std::filesystem::path root;
  std::filesystem::path plan;
  /// Whether the plugin would have nothing to do.
  bool planIsEmpty = true;
  /// Whether the MPI generator has work: a plan for it, or a survey for the driver.
  bool generatesMpi = false;
  Tuning tuning;
  /// What its components need linked.
  std::vector<std::string> componentLibraries;
  /// The plan under the name that outlasts `parloom build`.
  std::filesystem::path dependency;
  /// CMake's build folder.
  std::filesystem::path generated;
  /// Where commands are recorded.
  std::filesystem::path state;
  /// Where the plugin describes this command's sources.
  std::filesystem::path unit;
};

/// Throws FormatError for a plan that is corrupt or too new.
Settings findSettings(const Command &command);

/// Hands the settings to the plugin, through this process's environment.
void exportSettings(const Settings &settings);

} // namespace parloom::wrapper
