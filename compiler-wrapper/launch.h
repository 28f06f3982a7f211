// find_package(Parloom) puts the wrapper before CMake's own compiler, as a launcher:
//
//   parloom-cc --parloom-launch SOURCE_FOLDER BUILD_FOLDER N COMPILER_WORD_1 ... N ARGUMENTS...
//
// An object then depends on its own slice of the plan, so that a new plan rebuilds only what it
// affects. With N = 0 the wrapper only brings those slices up to date.
#pragma once

#include "compiler-wrapper/settings.h"

#include <optional>

namespace parloom::wrapper {

struct Launch {
  std::filesystem::path sourceFolder;
  std::filesystem::path buildFolder;
  std::vector<std::string> compiler;
};

/// Takes the launcher's own words off the front of the arguments, if they are there.
std::optional<Launch> takeLaunch(std::vector<std::string> &arguments);

/// Those of the driver, if it runs this build. Also writes the command's slice.
Settings findSettings(const Command &command, const Launch &launch);

void refreshSlices(const Launch &launch);

} // namespace parloom::wrapper
