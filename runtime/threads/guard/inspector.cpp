#include "runtime/threads/guard/inspector.h"

#include "runtime/common/pages.h"
#include "runtime/threads/loop_abi.h"
#include "runtime/threads/x86_64.h"

#include <bit>
#include <utility>

namespace parloom::threads::guard {
namespace {

constexpr Int pageSize = parloom::pageSize;
/// The kernel visits every page that it is asked about.
constexpr std::uint64_t mostBytesAtOnce = std::uint64_t{1} << 32;

template <typename Element> Element read(Int address) {
  Element value;
  __builtin_memcpy(&value, reinterpret_cast<const void *>(address), sizeof value);
  return value;
}

template <typename Element> Int entryOf(const Table &table, std::uint64_t index) {
  return read<Element>(table.first + static_cast<Int>(index) * table.step);
}

/// Calls `action` with a zero of that type. No load is of an unsigned 64-bit integer.
template <typename Action> auto withType(IntegerType type, Action action) {
  switch (type.bits) {
  case 8:
    return type.isUnsigned ? action(std::uint8_t{}) : action(std::int8_t{});
  case 16:
    return type.isUnsigned ? action(std::uint16_t{}) : action(std::int16_t{});
  case 32:
    return type.isUnsigned ? action(std::uint32_t{}) : action(std::int32_t{});
  default:
    return action(Int{});
  }
}

template <typename Element>
[[gnu::always_inline]] inline Range findExtremes(Int first, Int count, Int step) {
  auto low = read<Element>(first), high = low;
  for (Int index = 0; index < count; ++index) {
    const auto value = read<Element>(first + index * step);
    low = value < low ? value : low;
    high = value > high ? value : high;
  }
  return {low, high};
}

template <typename Element> [[gnu::target("avx2")]] Range findExtremesWide(Int first, Int count) {
  // The vectorizer follows a pointer, but not an integer that is cast to one.
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = Element;
  const auto *values = reinterpret_cast<const Unaligned *>(first);
  Element low = values[0], high = low;
  for (Int index = 0; index < count; ++index) {
    const Element value = values[index];
    low = value < low ? value : low;
    high = value > high ? value : high;
  }
  return {low, high};
}

/// Counts the leading entries that keep rising, or keep falling, by more than `gap`.
template <typename Element> std::uint64_t countMonotonic(const Table &table, std::uint64_t gap) {
  const std::uint64_t count = table.count();
  Int previous = entryOf<Element>(table, 0);
  // Flipping every bit reverses the order and keeps the distances.
  const Int flip = count > 1 && entryOf<Element>(table, 1) < previous ? -1 : 0;
  previous ^= flip;
  for (std::uint64_t index = 1; index < count; ++index) {
    const Int value = entryOf<Element>(table, index) ^ flip;
    if (value <= previous || distance(previous, value) <= gap)
      return index;
    previous = value;
  }
  return count;
}

template <typename Element> bool hasNoRepeats(const Table &table, Range values, Scratch &scratch) {
  const std::uint64_t span = distance(values.low, values.high), words = span / 64 + 1;
  auto *seen = scratch.allocate<std::uint64_t>(words);
  if (!seen)
    return false;
  std::fill_n(seen, words, 0);
  const Table entries = table;
  for (std::uint64_t index = 0, count = entries.count(); index < count; ++index) {
    const std::uint64_t bit = distance(values.low, entryOf<Element>(entries, index));
    // Entries that the loop skips may have changed since the scan.
    if (bit > span || (seen[bit / 64] >> bit % 64 & 1))
      return false;
    seen[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  return true;
}

/// Rows on the heap are spread about evenly, so most tables can be sorted by dropping each value
/// into the cell for its size. Returns false, with the values intact, if two share a cell.
bool sortByCells(std::span<Int> values, Range range, Scratch &scratch) {
  const std::uint64_t span = distance(range.low, range.high);
  const int shift = std::bit_width(span / (8 * values.size()));
  const std::uint64_t count = (span >> shift) + 1;
  Int *cells = range.low != noFloor ? scratch.allocate<Int>(count) : nullptr;
  if (!cells)
    return false;
  std::fill_n(cells, count, noFloor);
  for (const Int value : values) {
    const std::uint64_t cell = distance(range.low, value) >> shift;
    if (value < range.low || cell >= count || cells[cell] != noFloor)
      return false;
    cells[cell] = value;
  }
  for (std::uint64_t cell = 0, next = 0; next < values.size(); ++cell) {
    values[next] = cells[cell];
    next += cells[cell] != noFloor;
  }
  return true;
}

/// The least distance between two entries, or 0 without memory.
template <typename Element>
std::uint64_t findClosest(const Table &table, Range range, Scratch &scratch) {
  const std::uint64_t count = table.count();
  Int *values = scratch.allocate<Int>(count);
  if (!values)
    return 0;
  for (std::uint64_t index = 0; index < count; ++index)
    values[index] = entryOf<Element>(table, index);
  constexpr std::uint64_t mostByCells = 1 << 16;
  if (count > mostByCells || !sortByCells({values, count}, range, scratch))
    std::sort(values, values + count);
  std::uint64_t closest = noCeiling;
  for (std::uint64_t index = 1; index < count; ++index)
    closest = std::min(closest, distance(values[index - 1], values[index]));
  return closest;
}

} // namespace

bool Inspector::isReadable(Int first, Int last, Int size) {
  hasLooked = true;
  if (first < 0 || !add(last, size - 1))
    return false;
  const auto covers = [&](Range known) { return known.low <= first && last <= known.high; };
  if (rangeCount > 0 && covers(readable[newest]))
    return true;
  for (newest = 0; newest < std::min<unsigned>(rangeCount, std::size(readable)); ++newest)
    if (covers(readable[newest]))
      return true;
  newest = 0;
  if (distance(first, last) >= mostBytesAtOnce ||
      !__parloom_is_readable(reinterpret_cast<const void *>(first), last - first + 1))
    return false;
  newest = rangeCount++ % std::size(readable);
  readable[newest] = {first & -pageSize, last | (pageSize - 1)};
  return true;
}

bool Inspector::mayRead(const Table &table) {
  if (!isReadable(table.first, table.last, table.type.bytes()) || table.count() > allowance)
    return false;
  allowance -= table.count();
  return true;
}

void Inspector::expectReads(Range bytes, std::uint64_t count) {
  if (!bytes.isEmpty() && distance(bytes.low, bytes.high) / (8 * pageSize) < count)
    isReadable(bytes.low, bytes.high, 1);
}

bool Inspector::load(std::span<Int> addresses, IntegerType type) {
  Int first = noCeiling, last = noFloor;
  for (const Int address : addresses)
    first = std::min(first, address), last = std::max(last, address);
  const bool areAllReadable = distance(first, last) / (8 * pageSize) < addresses.size() &&
                              isReadable(first, last, type.bytes());
  return withType(type, [&]<typename Element>(Element) {
    for (Int &address : addresses) {
      if (!areAllReadable && !isReadable(address, address, sizeof(Element)))
        return false;
      address = Int{read<Element>(address)};
    }
    return true;
  });
}

bool Inspector::scan(const Table &table, Range &values) {
  if (!mayRead(table))
    return false;
  values = values | withType(table.type, [&]<typename Element>(Element) {
             return table.step == sizeof(Element) && cpu::hasWideVectors()
                        ? findExtremesWide<Element>(table.first, table.count())
                        : findExtremes<Element>(table.first, table.count(), table.step);
           });
  return true;
}

bool Inspector::areSpaced(const Table &table, Int gap, Scratch &scratch) {
  if (gap <= spacedBy && table.type == spacedTable.type && table.step == spacedTable.step &&
      table.first == spacedTable.first && table.last <= spacedTable.last)
    return true;
  const bool isSpaced =
      mayRead(table) && withType(table.type, [&]<typename Element>(Element) {
        const std::uint64_t sorted = countMonotonic<Element>(table, gap);
        if (sorted == table.count())
          return true;
        const auto [low, high] =
            std::minmax({entryOf<Element>(table, sorted - 1), entryOf<Element>(table, sorted)});
        Range values = emptyRange;
        if (distance(low, high) <= static_cast<std::uint64_t>(gap) || !scan(table, values))
          return false;
        if (gap == 0 && distance(values.low, values.high) / 512 < table.count())
          return hasNoRepeats<Element>(table, values, scratch);
        // The next pair of accesses may need a wider gap in the same table.
        const auto widest = static_cast<Int>(findClosest<Element>(table, values, scratch)) - 1;
        return std::exchange(gap, widest) <= widest;
      });
  if (isSpaced)
    spacedTable = table, spacedBy = gap;
  return isSpaced;
}

} // namespace parloom::threads::guard
