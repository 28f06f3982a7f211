// What traced code and the dependence tracer agree on.
#pragma once

#include "feedback/formats/trace.h"

namespace parloom::trace {

struct Block {
  std::uint64_t site;
  /// Runs until the next that is traced in full.
  std::int32_t countdown;
  /// In this iteration. Only the runtime uses it.
  std::uint16_t tracedRuns;
  /// Whether its two-way branch ever took each successor.
  std::uint8_t took[2];
};

} // namespace parloom::trace
