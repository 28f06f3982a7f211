// Which procedures mattered in training.
#pragma once

#include "feedback/incremental/program.h"

namespace parloom {

/// Both hold keys.
struct Heat {
  /// Also those that an edit has since put within reach.
  std::set<std::string> ran;
  /// Those that take a notable part of the time, with all that they call.
  std::set<std::string> heavy;
};

Heat measureHeat(const Program &program, const TimeProfile &profile);

} // namespace parloom
