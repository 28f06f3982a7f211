#include "runtime/speculate/foreign/page_log.h"

#include "runtime/speculate/foreign/foreign.h"

#include <cstring>

namespace parloom::speculate::foreign {

std::uintptr_t liveStackBegin;

namespace {

/// Calls `visit(offset, size)` for each run of bytes whose use is `wanted`.
template <typename Wanted, typename Visit>
void forEachUse(const PageLog &log, Wanted wanted, Visit visit) {
  for (std::size_t begin = 0; begin < pageSize;) {
    std::size_t end = begin;
    while (end < pageSize && wanted(log.uses[end]))
      end += cpu::runLength(log.uses + end, pageSize - end);
    if (end != begin)
      visit(begin, end - begin);
    begin = end + (end < pageSize ? cpu::runLength(log.uses + end, pageSize - end) : 0);
  }
}

/// Tracking wants to hear of an access before it happens. This leaves the new bytes in `before`.
void rewind(std::uint8_t *page, const PageLog &log) {
  std::uint8_t *uses = log.uses;
  std::uint8_t *before = log.before;
  for (std::size_t at = 0; at < pageSize; ++at) {
    uses[at] |= page[at] != before[at] ? Changed : 0;
    std::swap(page[at], before[at]);
  }
}

void reportReads(const std::uint8_t *page, const PageLog &log) {
  const std::size_t dead =
      liveStackBegin - addressOf(page) < pageSize ? liveStackBegin % pageSize : 0;
  const auto read = [&](std::size_t offset, std::size_t size) {
    if (const std::size_t begin = std::max(offset, dead); begin < offset + size)
      noteRead(page + begin, offset + size - begin);
  };
  if (!log.uses) {
    read(0, pageSize);
    return;
  }
  forEachUse(
      log, [&](int use) { return (use & ReadFirst) != 0 || (log.isTaken && (use & Stored) == 0); },
      read);
}

void redoWrites(std::uint8_t *page, const PageLog &log) {
  forEachUse(
      log, [](int use) { return (use & (Stored | Changed)) != 0; },
      [&](std::size_t offset, std::size_t size) {
        noteWrite(page + offset, size);
        std::memcpy(page + offset, log.before + offset, size);
      });
}

} // namespace

void reportTouchedPages() {
  for (const std::uintptr_t page : state.touched)
    if (logOf(page).before)
      rewind(pointerTo(page), logOf(page));
  // In this order, what led to a page is checked before the page is.
  for (const std::uintptr_t page : state.touched) {
    PageLog &log = logOf(page);
    reportReads(pointerTo(page), log);
    if (log.before)
      redoWrites(pointerTo(page), log);
    log.uses = log.before = nullptr;
    log.isTouched = log.isTaken = false;
  }
  std::fill(state.buffers.begin(), state.buffers.end(), PageBytes{});
  state.touched.count = state.buffers.count = 0;
}

} // namespace parloom::speculate::foreign
