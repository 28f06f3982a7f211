#include "runtime/speculate/ready_ranges.h"

#include "runtime/speculate/body_tracking.h"

extern "C" {
parloom::abi::PrivateSpans __parloom_private;
/// What was ready stays so while this is the same. Nothing is ready at zero.
__attribute__((visibility("default"))) std::uint64_t __parloom_epoch;
}

namespace parloom::speculate {

bool readsSettingsAhead;

namespace {

/// Inner loops ask about the same rows and tables again and again.
struct KnownRange {
  /// Its address, and in the top bits the epoch in which it was found ready.
  std::uint64_t key;
  /// How many bytes are ready for reads, and for writes.
  std::uint32_t size[2];
};

constexpr unsigned cacheBits = 15;
constexpr unsigned slotsPerLine = 4;
constexpr std::uint64_t epochStep = std::uint64_t{1} << 48;
alignas(slotsPerLine * sizeof(KnownRange)) KnownRange known[1U << cacheBits];
/// Never zero, so that an empty slot counts as outdated.
std::uint64_t epoch = epochStep;
/// The same without wrapping around. Predictions have epoch 1.
std::uint64_t bodyEpoch = 2;

/// In pageIsShadowed: some known range lies on the page.
constexpr std::uint8_t holdsKnownRange = 2;

std::size_t homeOf(std::uintptr_t address) {
  return (address * 0x9e3779b97f4a7c15) >> (64 - cacheBits);
}

/// The address's own slot, or else one to take. Loops visit their rows in cycles, so two rows that
/// had to share a slot would both be scanned on every visit.
KnownRange &slotOf(std::uintptr_t address) {
  const std::size_t home = homeOf(address);
  for (std::size_t step = 0; step < slotsPerLine; ++step) {
    KnownRange &slot = known[home ^ step];
    if (const std::uint64_t held = slot.key ^ epoch; held == address || held >= epochStep)
      return slot;
  }
  return known[home];
}

bool covers(const KnownRange &slot, const abi::Range &range) {
  return slot.key == (range.begin ^ epoch) &&
         range.size <= slot.size[range.flags & abi::RangeWrites];
}

Span spanOf(const abi::Range &range) { return {range.begin, range.begin + range.size}; }
bool writes(const abi::Range &range) { return (range.flags & abi::RangeWrites) != 0; }

void remember(const abi::Range &range) {
  if (stretchHeap.holds(range.begin) || helperStack.holds(range.begin) || range.size > UINT32_MAX)
    return;
  KnownRange &slot = slotOf(range.begin);
  if (slot.key != (range.begin ^ epoch))
    slot = {range.begin ^ epoch, {}};
  slot.size[0] = std::max<std::uint32_t>(slot.size[0], range.size);
  if (writes(range))
    slot.size[1] = range.size;
  const Span pages = spanOf(range).pagesAround();
  for (std::uintptr_t page = pages.begin; page < pages.end; page += pageSize)
    pageIsShadowed(page) |= holdsKnownRange;
}

/// Tracks the ranges in `pending` ahead of their loop, unless that would make an input of bytes
/// which the loop itself supplies.
bool trackAhead(std::span<const abi::Range> ranges, std::uint64_t pending) {
  const auto isPending = [&](const abi::Range &range) {
    return (pending >> (&range - ranges.data()) & 1) != 0;
  };
  for (const abi::Range &read : ranges)
    if (isPending(read) && !writes(read) && (read.flags & abi::RangeReadsFirst) == 0)
      for (const abi::Range &other : ranges)
        if (writes(other) && spanOf(other).overlaps(spanOf(read)))
          return false;
  for (const abi::Range &range : ranges)
    if (isPending(range) && !writes(range))
      bodyReads(spanOf(range));
  for (const abi::Range &range : ranges)
    if (isPending(range) && writes(range))
      bodyWrites(spanOf(range));
  for (const abi::Range &range : ranges)
    if (isPending(range) && isReady(spanOf(range), writes(range)))
      remember(range);
  return true;
}

__attribute__((noinline)) bool examine(std::span<const abi::Range> ranges, std::size_t from) {
  std::uint64_t pending = 0;
  for (std::size_t i = from; i < ranges.size(); ++i) {
    const abi::Range &range = ranges[i];
    if (covers(slotOf(range.begin), range))
      continue;
    // A bound is only an estimate where the loop may leave early.
    if (!programSpace.holds(range.begin) || range.size - 1 >= programSpace.end - range.begin)
      return false;
    if (isReady(spanOf(range), writes(range)))
      remember(range);
    else if ((range.flags & abi::RangeIsCertain) != 0 ||
             (readsSettingsAhead && (range.flags & abi::RangeIsSetting) != 0))
      pending |= std::uint64_t{1} << i;
    else
      return false;
  }
  return pending == 0 || trackAhead(ranges, pending);
}

} // namespace

bool isReady(Span span, bool writes) {
  return isPrivate(span) ||
         cpu::allHave(shadowOf(span.begin), span.size(), writes ? abi::Written : abi::Read);
}

void forgetReadyRanges(Span span) {
  const Span pages = span.pagesAround();
  for (std::uintptr_t page = pages.begin; page < pages.end; page += pageSize)
    if ((pageIsShadowed(page) & holdsKnownRange) != 0) {
      pageIsShadowed(page) &= ~holdsKnownRange;
      ++bodyEpoch;
      epoch += epochStep;
      if (epoch == 0) {
        std::ranges::fill(known, KnownRange{});
        epoch = epochStep;
      }
    }
}

void publishPrivateSpans() {
  __parloom_epoch = mode == Mode::Body ? bodyEpoch : std::uint64_t{mode == Mode::Skip};
  if (mode != Mode::Body) {
    __parloom_private = {0, mode == Mode::Skip ? UINTPTR_MAX : 0, 0, 0};
    return;
  }
  // A pointer into a block may be used to reach any of it, so no block may straddle the bound.
  static std::uintptr_t firstUnlent;
  if (lentHeap.end > firstUnlent)
    firstUnlent = stretchHeap.span().end + 1;
  const std::uintptr_t begin = std::max(stretchHeap.span().begin + 1, firstUnlent);
  __parloom_private = {begin, stretchHeap.span().begin + Arena::capacity - begin, helperStack.begin,
                       helperStack.size()};
}

/// Whether an inner loop may run without its checks.
PARLOOM_ENTRY bool __parloom_ready(const abi::Range *first, std::size_t count) {
  if (mode != Mode::Body)
    return mode == Mode::Skip;
  for (std::size_t i = 0; i < count; ++i)
    if (!covers(known[homeOf(first[i].begin)], first[i]))
      return examine({first, count}, i);
  return true;
}

} // namespace parloom::speculate
