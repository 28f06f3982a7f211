// What the builds for `parloom predict` and their runtime agree on.
#pragma once

#include <cstdint>

namespace parloom::segments {

/// A counter has only a `first`. A value has its least and its greatest.
struct Slot {
  std::int64_t first;
  std::int64_t second;
  std::uint32_t id;
  std::uint32_t isValue;
};

/// LLVM lists the addresses of a segment's instructions in this section, each as a distance from
/// its own place. `endMark` and the segment's id follow them.
inline constexpr const char *instructionSection = "parloom_instructions";
/// Each function has its address in the same form, its size, and its first segment's id.
inline constexpr const char *functionSection = "parloom_functions";
inline constexpr std::int32_t endMark = INT32_MIN;

/// Of one compiled file. The sections are those of its whole executable or library.
struct Table {
  Slot *slots;
  std::uint64_t slotCount;
  const std::int32_t *instructions;
  const std::int32_t *instructionsEnd;
  const std::int32_t *functions;
  const std::int32_t *functionsEnd;
  Table *next;
};

} // namespace parloom::segments

extern "C" void __parloom_segments_load(parloom::segments::Table *table);
