// Values for ranges of addresses.
#pragma once

#include "runtime/common/span.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace parloom::mpi {

using Address = std::uintptr_t;
using Digest = std::uint64_t;

inline constexpr Span everything{0, ~Address{0}};

inline Span spanOf(const void *pointer, std::size_t size) {
  const auto address = reinterpret_cast<Address>(pointer);
  return {address, address + size};
}

/// The finalizer of SplitMix64 over both.
inline Digest mix(Digest digest, std::uint64_t value) {
  digest = (digest ^ digest >> 29) * 0x9e3779b97f4a7c15 + value + 1;
  digest = (digest ^ digest >> 30) * 0xbf58476d1ce4e5b9;
  digest = (digest ^ digest >> 27) * 0x94d049bb133111eb;
  return digest ^ digest >> 31;
}

/// Addresses that were never assigned have the default value. Equal neighbours are joined, so
/// equal contents have equal digests.
template <typename Value> class SpanMap {
public:
  /// Calls `visit(span, value)` for each part, in order. It must not change the map.
  template <typename Visit> void forEach(Span span, Visit visit) const {
    for (auto entry = entries.upper_bound(span.begin); !span.isEmpty(); ++entry) {
      const Address gapEnd = entry == entries.end() ? span.end : entry->second.begin;
      if (const Span gap{span.begin, std::min(gapEnd, span.end)}; !gap.isEmpty())
        visit(gap, unassigned);
      if (gapEnd >= span.end)
        return;
      visit(span.within({gapEnd, entry->first}), entry->second.value);
      span.begin = entry->first;
    }
  }

  /// Null unless one value covers all of it.
  [[nodiscard]] const Value *uniformValue(Span span) const {
    const auto entry = entries.upper_bound(span.begin);
    if (entry == entries.end() || entry->second.begin >= span.end)
      return &unassigned;
    return entry->second.begin <= span.begin && entry->first >= span.end ? &entry->second.value
                                                                         : nullptr;
  }

  void assign(Span span, const Value &value) {
    if (span.isEmpty())
      return;
    auto entry = entries.lower_bound(span.begin);
    while (entry != entries.end() && entry->second.begin <= span.end) {
      const Span old{entry->second.begin, entry->first};
      const Value oldValue = std::move(entry->second.value);
      contents -= entry->second.digest;
      entry = entries.erase(entry);
      if (oldValue == value) {
        span = span.hullWith(old);
      } else {
        insert(entry, {old.begin, std::min(old.end, span.begin)}, oldValue);
        if (old.end > span.end) {
          entry = insert(entry, {std::max(old.begin, span.end), old.end}, oldValue);
          break;
        }
      }
    }
    if (!(value == unassigned))
      insert(entry, span, value);
  }

  [[nodiscard]] bool empty() const { return entries.empty(); }
  [[nodiscard]] Digest digest() const { return contents; }

private:
  struct Entry {
    Address begin;
    Value value;
    Digest digest;
  };
  /// By their ends.
  using Entries = std::map<Address, Entry>;

  typename Entries::iterator insert(typename Entries::iterator before, Span span,
                                    const Value &value) {
    if (span.isEmpty())
      return before;
    const Digest digest = mix(mix(static_cast<Digest>(value), span.begin), span.end);
    contents += digest;
    return entries.emplace_hint(before, span.end, Entry{span.begin, value, digest});
  }

  Entries entries;
  Digest contents = 0;
  Value unassigned{};
};

inline std::vector<Span> spansIn(const SpanMap<bool> &set) {
  std::vector<Span> spans;
  set.forEach(everything, [&](Span span, bool isIn) {
    if (isIn)
      spans.push_back(span);
  });
  return spans;
}

} // namespace parloom::mpi
