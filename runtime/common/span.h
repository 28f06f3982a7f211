// A range of addresses.
#pragma once

#include "runtime/common/pages.h"

#include <algorithm>
#include <compare>
#include <cstddef>

namespace parloom {

struct Span {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  [[nodiscard]] bool isEmpty() const { return begin >= end; }
  /// Huge for one that wraps around, so that tests of a limit refuse it.
  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool holds(std::uintptr_t address) const { return address - begin < size(); }
  [[nodiscard]] bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  [[nodiscard]] Span within(Span other) const {
    return orEmpty(std::max(begin, other.begin), std::min(end, other.end));
  }
  [[nodiscard]] Span hullWith(Span other) const {
    return isEmpty() ? other : Span{std::min(begin, other.begin), std::max(end, other.end)};
  }
  [[nodiscard]] Span pagesAround() const { return {begin & -pageSize, roundUp(end, pageSize)}; }
  [[nodiscard]] Span pagesInside() const {
    return orEmpty(roundUp(begin, pageSize), end & -pageSize);
  }
  [[nodiscard]] void *pointer() const { return reinterpret_cast<void *>(begin); }

  /// Takes off the part that lies on the first page.
  Span takePage() {
    const Span part{begin, std::min(end, roundUp(begin + 1, pageSize))};
    begin = part.end;
    return part;
  }

  auto operator<=>(const Span &) const = default;

private:
  static Span orEmpty(std::uintptr_t begin, std::uintptr_t end) {
    return {begin, std::max(begin, end)};
  }
};

} // namespace parloom
