// What generated code and the runtime agree on. The plugin builds these layouts field by field.
//
// Ground rules for the runtime:
//  - It links into C programs: no libstdc++ symbols, no exceptions.
//  - It leaves errno, the floating-point flags and the signal mask as the program would have.
//  - A helper's results count only through its record. Whatever goes wrong there costs only time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace parloom::abi {

/// The start of a region's frame. The values that cross its checkpoints follow.
struct Frame {
  /// Zero on entry, then the runtime's name for this entry.
  std::uint64_t token;
  /// How many checkpoints plain code may pass before it calls the runtime again.
  std::int64_t countdown;
};

/// Runs from one checkpoint to the next, and returns its number. Numbers from
/// Region::checkpoints up are the region's exits. A loop has one checkpoint, at its header.
using Step = std::int32_t (*)(Frame *frame, std::int32_t checkpoint);
/// Runs one piece of a tail, and returns which way it left.
using Tail = std::int32_t (*)(Frame *frame);

struct Region {
  const char *name;
  Step step;
  /// Only the head of `step`.
  Step skip;
  std::int64_t checkpoints;
  std::int64_t iterationNs;
  std::int64_t trips;
  void *runtimeState;
};

/// A function body that has tracked versions.
struct Export {
  const void *body;
  void *clone;
  /// These may be null.
  void *predictor;
  /// A clone that runs tails. Only callers that expect to lose bytes to a tail may call it.
  void *tailed;
};

enum ImportFlags : std::uint8_t {
  CallsDirectly = 1,
  IsEffect = 2,
  WantsPredictor = 4,
  WantsTails = 8
};

/// A function that tracked code calls, as the linker resolved it.
struct Import {
  /// What tracked code calls instead. Null stops the stretch.
  void *tracked;
  /// What plain code calls while an action is owed.
  void *owed;
  void *callee;
  void *model;
  const char *name;
  std::uint64_t flags;
};

/// The tables of one executable or shared library.
struct Image {
  Export *exportsBegin;
  Export *exportsEnd;
  Import *importsBegin;
  Import *importsEnd;
  /// `trackerSymbol`, as the linker bound it for this image's own models.
  const void *tracker;
  Image *next;
};

/// The runtime's noteRead.
inline constexpr const char *trackerSymbol = "_ZN7parloom9speculate8noteReadEPKvm";

/// A shadow byte. Tracked code skips the runtime if an access finds its bits in every byte.
enum Shadow : std::uint8_t {
  Unseen = 0x00,
  /// The bit that loads test.
  Read = 0x01,
  /// Only ever added to, as a 4-byte or an 8-byte integer. The bits that additions test.
  Counter4 = 0x04,
  Counter8 = 0x10,
  /// A body used it, and then handed it to a tail.
  Lent = 0x08,
  /// Read by a body after it was lent.
  Reread = Lent | Read,
  /// Only a tail used it.
  Offered = 0x20,
  /// The bits that stores test.
  Written = 0xff,
};

enum RangeFlags : std::uint8_t {
  RangeWrites = 1,
  /// The loop is certain to touch every byte, so the range may be tracked ahead of it.
  RangeIsCertain = 2,
  /// The loop reads these bytes before it writes them.
  RangeReadsFirst = 4,
  /// A fixed place or a global table that the loop may read. Reading it ahead risks only a needless
  /// refusal.
  RangeIsSetting = 8,
};

/// Bytes that an inner loop may touch.
struct Range {
  std::uintptr_t begin;
  std::uint64_t size;
  std::uint64_t flags;
};

inline constexpr unsigned maxRangesPerLoop = 64;

/// Memory that is reached from a pointer in either span needs no tracking.
struct PrivateSpans {
  std::uintptr_t heapBegin;
  std::uint64_t heapSize;
  std::uintptr_t stackBegin;
  std::uint64_t stackSize;
};

} // namespace parloom::abi

#define PARLOOM_ENTRY extern "C" __attribute__((visibility("default")))
/// For calls from the cold side of a check, which must not cost the hot side its registers.
#define PARLOOM_COLD_ENTRY PARLOOM_ENTRY __attribute__((preserve_most))
/// The same, keeping the SSE registers too. Not for callers with wider ones.
#define PARLOOM_COLD_SSE_ENTRY PARLOOM_ENTRY __attribute__((preserve_all))
