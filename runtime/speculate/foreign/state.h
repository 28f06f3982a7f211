// What the fault handler knows. It has a page to itself, since the program's data is guarded and
// the rest of the runtime's lies among it.
#pragma once

#include "runtime/speculate/foreign/x86_64.h"

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

enum class Holds : std::uint8_t { Code, Data, ForeignData, SystemData };

struct GuardedRange {
  Span span;
  /// As the program has it.
  int protection;
  Holds holds;
};

/// Room that never grows, because growing would call libc.
template <typename T, std::size_t capacity> struct Reserved {
  T *items;
  std::size_t count;

  bool map() { return (items = static_cast<T *>(mapPages(capacity * sizeof(T)))) != nullptr; }
  [[nodiscard]] bool hasRoomFor(std::size_t more) const { return count + more <= capacity; }
  T &add() { return items[count++]; }
  [[nodiscard]] T *begin() const { return items; }
  [[nodiscard]] T *end() const { return items + count; }
};

struct PageLog;
struct PageBytes {
  std::uint8_t bytes[pageSize];
};

struct alignas(pageSize) State {
  bool isPrepared;
  bool guardIsUp;
  /// Sorted.
  Array<GuardedRange> ranges;
  /// The part of the stretch's own heap that is not private.
  GuardedRange lentRange;
  /// What raising the guard must close again.
  Reserved<GuardedRange, std::size_t{1} << 20> opened;

  /// One for each page of `programSpace`.
  PageLog *logs;
  /// The pages touched since the guard went up, in order.
  Reserved<std::uintptr_t, std::size_t{1} << 19> touched;
  Reserved<PageBytes, std::size_t{1} << 18> buffers;
  /// Open for one instruction, whose operand may lie on two.
  std::uintptr_t steppedPages[2];
  unsigned steppedCount;
  /// Counts the calls into foreign code.
  std::uint32_t call;
  /// False for a prediction, which logs nothing.
  bool isLogging;
};

extern State state asm("__parloom_foreign_state");

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
