// A record: the events that a helper logs, in order, in memory that it shares with the program.
#pragma once

#include "runtime/abi.h"
#include "runtime/speculate/storage.h"
#include "runtime/speculate/x86_64.h"

#include <atomic>

namespace parloom::speculate {

enum class EventKind : std::uint8_t {
  // While the stretch runs.
  Read,    ///< The bytes must hold the data.
  ErrnoIs, ///< errno must equal `address`.
  Give,    ///< Write the data, which a tail takes from a body. The bytes are lent.
  Lend,    ///< Tails may use the bytes.
  Claim,   ///< Tails may use them no longer.
  Add,     ///< Add the data to the integer there.
  Copy,    ///< Fill a new block from an old one; the data is a BlockCopy.
  Tail,    ///< Run the tail at `address`; the data is a TailRun.
  Free,    ///< Free the block, after the write-back.
  Hold,    ///< The pointer there must not be null. It is the next handle's block.
  Action,  ///< The data is an Action.
  // After it.
  Survivor, ///< The block outlives the stretch.
  Write,    ///< Write the data.
};

struct Event {
  EventKind kind;
  std::uint32_t size;
  std::uintptr_t address;

  [[nodiscard]] bool hasData() const {
    return kind != EventKind::Lend && kind != EventKind::Claim && kind != EventKind::Survivor;
  }
  [[nodiscard]] std::size_t length() const {
    return sizeof *this + (hasData() ? roundUp(size, 8) : 0);
  }
  template <typename T = std::uint8_t> T *data() { return reinterpret_cast<T *>(this + 1); }
};

/// A body that only frees or reallocates a pointer gets a handle for it, and the program supplies
/// its own pointer. So a buffer that every iteration replaces is no dependence.
inline constexpr Span handles{0x4f00'0000'0000, 0x4f01'0000'0000};

struct BlockCopy {
  /// The old block, or its handle.
  std::uintptr_t source;
  /// The new block's size, and how much of it the helper took to come from the old one.
  std::size_t room;
  std::size_t size;
};

/// An errno that no library sets. A helper keeps it there to see whether one sets any.
inline constexpr int errnoUntouched = -0x5eed;

struct TailRun {
  abi::Frame *frame;
  std::int32_t result;
  bool setsErrno;
  int errnoBefore;
  /// The addresses of this many blocks follow. The helper reuses them, so the tail must free them.
  std::uint64_t freeCount;

  std::uintptr_t *freed() { return reinterpret_cast<std::uintptr_t *>(this + 1); }
};

/// Bytes that the bodies used.
struct Footprint {
  Span span;
  bool onlyRead;
};

enum class Outcome : std::uint8_t { Running, Finished, Stopped, RegionEndedFirst };

struct Record {
  /// A helper's record may grow to this size.
  static constexpr std::size_t capacity = std::size_t{512} << 20;

  /// The program's word: begin no iteration from this one on.
  std::atomic<std::int64_t> limit;
  /// The helper's word: it has begun the iterations before this one.
  alignas(64) std::atomic<std::int64_t> claimed;
  /// The length of the events so far.
  std::atomic<std::size_t> logged;
  /// An Outcome, as wide as a futex.
  alignas(64) std::atomic<std::uint32_t> state;

  /// For Outcome::Stopped: a phrase, and a name that completes it or null.
  const char *reason;
  const char *reasonName;

  std::int32_t firstCheckpoint;
  std::int32_t nextCheckpoint;
  std::int64_t end;
  std::int64_t workNs;
  bool setsErrno;
  int finalErrno;
  cpu::FloatState floatFlags;
  bool hasTails;
  bool needsFootprints;
  /// Whether any event writes to the helper's heap before the write-back.
  bool usesHeapEarly;
  /// The part of its heap that the helper used.
  Span heap;
  /// Sorted, after the events.
  std::size_t footprintCount;

  [[nodiscard]] Outcome outcome() const {
    return static_cast<Outcome>(state.load(std::memory_order_acquire));
  }
  Event &eventAt(std::size_t offset) { return *pointerTo<Event>(addressOf(this + 1) + offset); }
  Footprint *footprints() { return reinterpret_cast<Footprint *>(&eventAt(logged)); }
};

} // namespace parloom::speculate
