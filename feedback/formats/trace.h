// What the dependence tracer and the reader of its samples agree on.
#pragma once

#include <cstdint>

namespace parloom::trace {

/// A site is the id of its function's graph, then these flags, then its index in that graph.
inline constexpr unsigned graphShift = 22;
inline constexpr std::uint64_t siteIsBlock = 1U << 21;
/// Reached through more calls than a path holds.
inline constexpr std::uint64_t siteIsDeep = 1U << 20;
inline constexpr std::uint64_t siteIndexMask = siteIsDeep - 1;

/// Samples tell call paths apart to this depth.
inline constexpr unsigned pathDepth = 6;

/// In each iteration, a block is traced in full this many times, and then once in each period.
/// Otherwise only its first accesses to bytes are. So cold code, where heads and tails are, is
/// seen exactly, and hot code runs almost as fast as in a helper.
inline constexpr std::uint32_t fullyTracedRuns = 64;
inline constexpr std::uint32_t tracingPeriod = 251;

enum class EdgeKind : std::uint8_t {
  /// Within one iteration: a write, then a read or another write.
  Feeds,
  Overwritten,
  /// Between iterations.
  Flow,
  Anti,
  Output,
};

} // namespace parloom::trace
