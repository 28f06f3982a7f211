// What the plugin's probes and the timing runtime agree on.
#pragma once

#include <cstdint>

namespace parloom::timing {

/// A region's time under one parent.
struct ParentTime {
  const char *parent;
  std::uint64_t ticks;
  ParentTime *next;
};

/// One region's counters. They start as zeros in the module that holds the region.
struct Probe {
  /// Probed code decrements this at each entry, and calls the runtime only if it goes negative.
  std::int64_t countdown;
  /// Probed code adds a loop's iterations here.
  std::uint64_t iterations;

  // The rest belongs to the runtime.
  const char *name;
  /// What `countdown` was last set to, so that the entries since then can be counted.
  std::int64_t gap;
  std::uint64_t entries;
  /// The entries that reached the runtime.
  std::uint64_t visits;
  std::uint64_t ticks;
  ParentTime *parents;

  /// The outermost entry, while it is being timed.
  struct Open {
    /// Null while the region is not open.
    const void *frame;
    Probe *below;
    std::uint64_t level;
    std::uint64_t start;
    /// `entries` just after this entry, and the untimed entries just before it.
    std::uint64_t entries;
    std::uint64_t skipped;
  } open;
};

/// The probes of one compiled file.
struct ProbeTable {
  Probe *probes;
  std::uint64_t probeCount;
  /// One byte for each function, set when it runs.
  const std::uint8_t *executed;
  std::uint64_t functionCount;
  /// The regions' names and then the functions' keys, each ended by a zero.
  const char *names;
  std::uint64_t namesSize;
  ProbeTable *next;
};

} // namespace parloom::timing

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

/// A table's first constructor and last destructor. The latter writes its counters.
void __parloom_probe_load(parloom::timing::ProbeTable *table);
void __parloom_probe_unload(parloom::timing::ProbeTable *table);

/// `frame` is the address of the caller's return address, and `level` is 1 plus the number of
/// loops around the region in that function. Returns 1 if this entry is being timed, else 0.
int __parloom_probe_enter(parloom::timing::Probe *probe, const void *frame, int level);
void __parloom_probe_exit(parloom::timing::Probe *probe, int timed);

/// An exception or a longjmp arrived: ends the regions at `level` and deeper.
void __parloom_probe_unwound(const void *frame, int level);

/// Writes all counters, ahead of a call that ends the program without running destructors.
void __parloom_probe_flush();
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
