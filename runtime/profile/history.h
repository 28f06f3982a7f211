// Finds dependences in a tracer, from the last reader and writer of each byte.
#pragma once

#include "runtime/profile/trace_abi.h"
#include "runtime/speculate/storage.h"

namespace parloom::trace {

/// A site, as reached through one path of calls. Zero is none.
using Node = std::uint32_t;

struct Edge {
  EdgeKind kind;
  Node from;
  Node to;
  /// In how many iterations it showed, and from how many it carried a new value.
  std::uint16_t count;
  std::uint16_t changes;
  std::uint16_t lastSeen;
  std::uint16_t lastChange;
  /// Whether it carried the time, or the address of a block that the region allocated.
  bool isUnpredictable;
  /// Set for state that a library hides.
  const char *hiddenName;
};

class History {
public:
  static constexpr std::uint16_t mostIterations = 4000;

  void beginIteration() { ++now; }

  void read(Span span, Node node);
  void write(Span span, Node node);
  void advanceHiddenState(const void *key, const char *name, bool isPredictable, Node node);
  /// A new block is a new object, whatever lived at its address before.
  void forget(Span span);

  [[nodiscard]] bool remembers(std::uintptr_t address) { return cells.hasPageOf(address); }
  [[nodiscard]] const speculate::Table<Edge> &edges() const { return found; }

private:
  struct Cell {
    Node writer;
    Node reader;
    std::uint16_t writtenIn;
    std::uint16_t readIn;
    /// The value at the start of the iteration that wrote it.
    std::uint8_t before;
  };

  template <typename Visit> void forEachCell(Span span, Visit visit);
  Edge &note(EdgeKind kind, Node from, Node to);

  std::uint16_t now = 0;
  speculate::PerByte<Cell> cells;
  speculate::Table<Cell> hiddenStates;
  speculate::Table<Edge> found;
};

} // namespace parloom::trace
