#include "runtime/profile/history.h"

#include "runtime/speculate/body_tracking.h"

namespace parloom::trace {

using namespace speculate;

namespace {

/// Of a larger working set, the pages that come first are a sample.
constexpr std::size_t mostPages = 6000;

void noteChange(Edge &edge, std::uint16_t iteration) {
  if (iteration > edge.lastChange) {
    edge.lastChange = iteration;
    ++edge.changes;
  }
}

} // namespace

template <typename Visit> void History::forEachCell(Span span, Visit visit) {
  while (span.begin < span.end) {
    Span part = span.takePage();
    if (cells.pageCount() < mostPages || remembers(part.begin))
      for (Cell *cell = &cells[part.begin]; part.begin < part.end; ++part.begin, ++cell)
        visit(*cell, *pointerTo(part.begin));
  }
}

Edge &History::note(EdgeKind kind, Node from, Node to) {
  Edge &edge = found[std::uint64_t{from} << 34 | std::uint64_t{to} << 4 | std::uint8_t(kind)];
  if (edge.lastSeen != now) {
    edge.kind = kind;
    edge.from = from;
    edge.to = to;
    edge.lastSeen = now;
    ++edge.count;
  }
  return edge;
}

void History::read(Span span, Node node) {
  // The frames of the region's callees die with each iteration.
  const bool carries = !helperStack.holds(span.begin);
  Cell last{};
  Edge *edge = nullptr;
  forEachCell(span, [&](Cell &cell, const std::uint8_t &value) {
    cell.reader = node;
    cell.readIn = now;
    const bool isCarried = cell.writtenIn != now;
    if (cell.writer == 0 || (isCarried && !carries))
      return;
    if (cell.writer != last.writer || cell.writtenIn != last.writtenIn)
      edge = &note(isCarried ? EdgeKind::Flow : EdgeKind::Feeds, cell.writer, node);
    last = cell;
    if (isCarried && value != cell.before) {
      noteChange(*edge, cell.writtenIn);
      edge->isUnpredictable |= span.size() == sizeof(void *) &&
                               stretchHeap.holds(*pointerTo<std::uintptr_t>(span.begin));
    }
  });
}

void History::write(Span span, Node node) {
  const bool carries = !helperStack.holds(span.begin);
  Cell last{};
  forEachCell(span, [&](Cell &cell, const std::uint8_t &value) {
    const bool isFirst = cell.writtenIn != now;
    if (cell.writer != last.writer && cell.writer != 0 && carries &&
        (isFirst || cell.writer != node))
      note(isFirst ? EdgeKind::Output : EdgeKind::Overwritten, cell.writer, node);
    if (cell.reader != last.reader && cell.reader != 0 && carries && isFirst && cell.readIn != now)
      note(EdgeKind::Anti, cell.reader, node);
    last = cell;
    if (isFirst)
      cell.before = value;
    cell.writer = node;
    cell.writtenIn = now;
  });
}

void History::advanceHiddenState(const void *key, const char *name, bool isPredictable, Node node) {
  Cell &state = hiddenStates[addressOf(key)];
  if (state.writer != 0) {
    const bool isCarried = state.writtenIn != now;
    Edge &edge = note(isCarried ? EdgeKind::Flow : EdgeKind::Feeds, state.writer, node);
    edge.hiddenName = name;
    edge.isUnpredictable = !isPredictable;
    if (isCarried)
      noteChange(edge, state.writtenIn);
  }
  state.writer = node;
  state.writtenIn = now;
}

void History::forget(Span span) {
  while (span.begin < span.end)
    if (const Span part = span.takePage(); remembers(part.begin))
      std::fill_n(&cells[part.begin], part.size(), Cell{});
}

} // namespace parloom::trace
