// Reads the program's memory without ever faulting.
#pragma once

#include "runtime/threads/guard/range.h"
#include "runtime/threads/guard/scratch.h"

#include <span>

namespace parloom::threads::guard {

/// Integers at the addresses from `first` up to `last`, `step` bytes apart.
struct Table {
  Int first;
  Int last;
  Int step;
  IntegerType type;

  [[nodiscard]] std::uint64_t count() const { return distance(first, last) / step + 1; }
};

/// Every function returns false if it meets unreadable bytes or has read too much in this entry.
class Inspector {
public:
  void beginEntry() {
    rangeCount = newest = 0;
    allowance = std::uint64_t{1} << 30;
    spacedBy = -1;
    hasLooked = false;
  }
  /// Whether any answer in this entry depended on memory.
  [[nodiscard]] bool wasConsulted() const { return hasLooked; }

  /// Saves a system call for each of `count` small reads within `bytes`, if they lie close enough.
  void expectReads(Range bytes, std::uint64_t count);
  /// Replaces each address with the integer that it holds.
  bool load(std::span<Int> addresses, IntegerType type);
  /// Widens `values` to take in all of the table's.
  bool scan(const Table &table, Range &values);
  /// Whether any two entries differ by more than `gap`.
  bool areSpaced(const Table &table, Int gap, Scratch &scratch);

private:
  bool isReadable(Int first, Int last, Int size);
  bool mayRead(const Table &table);

  /// Whole pages that were readable in this entry.
  Range readable[16];
  unsigned rangeCount = 0;
  unsigned newest = 0;
  std::uint64_t allowance = 0;
  Table spacedTable{};
  Int spacedBy = -1;
  bool hasLooked = false;
};

} // namespace parloom::threads::guard
