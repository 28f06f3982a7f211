#include "runtime/speculate/foreign/thread_state.h"

#include "runtime/speculate/foreign/libraries.h"
#include "runtime/speculate/foreign/x86_64.h"
#include "runtime/speculate/shadow.h"

#include <cerrno>
#include <cstring>
#include <sys/rseq.h>
#include <utility>

namespace parloom::speculate::foreign {
namespace {

Array<Span> openThreadLocals;
Array<std::uint8_t> valuesBefore;

} // namespace

Span threadPages() {
  const Span header = threadHeader();
  const std::uintptr_t sequences = header.begin + __rseq_offset;
  return Span{std::min({header.begin, sequences, addressOf(&errno)}),
              std::max(header.end, sequences + sizeof(rseq))}
      .pagesAround();
}

void findOpenThreadLocals() {
  forEachLibrary([pages = threadPages()](const Library &library) {
    const Span all = library.threadLocals();
    if (all.overlaps(pages) && library.origin() != Origin::System)
      openThreadLocals.push({std::max(all.begin, pages.begin), std::min(all.end, pages.end)});
  });
}

void readThreadState() {
  // In a trace this would look like a dependence, though errno seldom changes.
  if (mode == Mode::Body) {
    noteRead(&errno, sizeof errno);
    noteWrite(&errno, sizeof errno);
  }
  valuesBefore.truncate(0);
  for (const Span span : openThreadLocals) {
    noteRead(pointerTo(span.begin), span.size());
    std::memcpy(valuesBefore.extend(span.size()), pointerTo(span.begin), span.size());
  }
}

void reportThreadState() {
  const std::uint8_t *before = valuesBefore.begin();
  for (const Span span : openThreadLocals)
    for (std::uint8_t &byte : std::span(pointerTo(span.begin), span.size())) {
      if (byte != *before) {
        const std::uint8_t after = std::exchange(byte, *before);
        noteWrite(&byte, 1);
        byte = after;
      }
      ++before;
    }
}

} // namespace parloom::speculate::foreign
