#include "runtime/speculate/body_tracking.h"

#include "runtime/speculate/ready_ranges.h"
#include "runtime/speculate/record_writer.h"
#include "runtime/speculate/tail_replay.h"

#include <cerrno>
#include <cstring>

namespace parloom::speculate {

Arena stretchHeap;
Span helperStack;
Span lentHeap;

namespace {

Span errnoBytes;
int guessedErrno;
bool storedErrno;

Array<std::uintptr_t> counters;
PerByte<std::uint8_t> valuesBeforeCounting;

bool isCounter(abi::Shadow state) { return state == abi::Counter4 || state == abi::Counter8; }
bool isWithTails(abi::Shadow state) { return state == abi::Lent || state == abi::Offered; }

Span counterAround(std::uintptr_t address) {
  const std::size_t size = *shadowOf(address) == abi::Counter4 ? 4 : 8;
  return {address & ~(size - 1), (address & ~(size - 1)) + size};
}

/// The stretch depends on the counter's value after all.
void readCounter(Span counter) {
  logBytes(EventKind::Read, counter.begin, counter.size(), &valuesBeforeCounting[counter.begin]);
  setShadow(counter, abi::Written);
}

void logIncrease(Span counter) {
  std::uint64_t before = 0;
  std::uint64_t now = 0;
  std::memcpy(&before, &valuesBeforeCounting[counter.begin], counter.size());
  std::memcpy(&now, pointerTo(counter.begin), counter.size());
  now -= before;
  std::memcpy(logEvent(EventKind::Add, counter.begin, counter.size()), &now, counter.size());
  setShadow(counter, abi::Lent);
}

template <typename Visit> void forEachCounter(Span run, Visit visit) {
  for (std::uintptr_t at = run.begin; at < run.end;) {
    const Span counter = counterAround(at);
    visit(counter);
    at = counter.end;
  }
}

/// Readies the shadow. That of private memory is filled in page by page, as it is touched.
void prepare(Span span) {
  if (!stretchHeap.holds(span.begin) && !helperStack.holds(span.begin)) {
    useShadow(span);
    return;
  }
  if (span.size() > Arena::capacity)
    stop("crashes");
  forEachRun(span.pagesAround(), [](Span run, abi::Shadow state) {
    if (state == abi::Unseen)
      setShadow(run, abi::Written);
  });
}

bool isErrno(Span span) {
  if (!span.overlaps(errnoBytes))
    return false;
  if (span.begin != errnoBytes.begin || span.end != errnoBytes.end)
    stop("touches a part of errno");
  return true;
}

/// The common case, without a scan: a scalar whose bytes are all in one of two states.
template <typename Word> bool upgrade(Span span, std::uint8_t from, abi::Shadow to) {
  constexpr Word ones = static_cast<Word>(0x0101010101010101);
  Word *shadow = pointerTo<Word>(span.begin + shadowDistance);
  if ((*shadow & ~(ones * from)) != 0)
    return false;
  *shadow = ones * to;
  return true;
}

bool upgrade(Span span, std::uint8_t from, abi::Shadow to) {
  switch (span.size()) {
  case 1:
    return upgrade<std::uint8_t>(span, from, to);
  case 2:
    return upgrade<std::uint16_t>(span, from, to);
  case 4:
    return upgrade<std::uint32_t>(span, from, to);
  case 8:
    return upgrade<std::uint64_t>(span, from, to);
  default:
    return false;
  }
}

void logFootprints() {
  for (const std::uintptr_t page : shadowedPages)
    forEachRun({page, page + pageSize}, [](Span run, abi::Shadow state) {
      if (state != abi::Unseen && state != abi::Offered)
        logFootprint({run, state == abi::Read});
    });
}

void logSurvivor(Span block) {
  logEvent(EventKind::Survivor, block.begin, block.size());
  if (!block.overlaps(lentHeap)) {
    logBytes(EventKind::Write, block.begin, block.size());
    return;
  }
  forEachRun(block, [](Span run, abi::Shadow state) {
    if (state == abi::Unseen || state == abi::Written)
      logBytes(EventKind::Write, run.begin, run.size());
  });
}

} // namespace

void bodyReads(Span span) {
  if (isErrno(span)) {
    if (errno == errnoUntouched && !storedErrno) {
      errno = guessedErrno;
      logEvent(EventKind::ErrnoIs, static_cast<unsigned>(guessedErrno), 0);
    }
    return;
  }
  prepare(span);
  if (upgrade(span, abi::Unseen, abi::Read)) {
    logBytes(EventKind::Read, span.begin, span.size());
    return;
  }
  forEachRun(span, [](Span run, abi::Shadow state) {
    if (isCounter(state))
      forEachCounter(run, readCounter);
    if (state != abi::Unseen && !isWithTails(state))
      return;
    if (state != abi::Unseen)
      logEvent(EventKind::Claim, run.begin, run.size());
    logBytes(EventKind::Read, run.begin, run.size());
    setShadow(run, state == abi::Lent ? abi::Reread : abi::Read);
  });
}

void bodyWrites(Span span) {
  if (isErrno(span)) {
    storedErrno = true;
    return;
  }
  prepare(span);
  if (upgrade(span, abi::Read, abi::Written))
    return;
  forEachRun(span, [span](Span run, abi::Shadow state) {
    if (isCounter(state))
      forEachCounter(run, [span](Span counter) {
        if (counter.begin < span.begin || counter.end > span.end)
          readCounter(counter);
      });
    if (isWithTails(state))
      logEvent(EventKind::Claim, run.begin, run.size());
    if (state != abi::Written)
      setShadow(run, abi::Written);
  });
}

void bodyAdds(Span span) {
  if (span.begin % span.size() == 0 && !isErrno(span)) {
    prepare(span);
    const auto state = static_cast<abi::Shadow>(*shadowOf(span.begin));
    if ((state == abi::Unseen || isWithTails(state)) &&
        cpu::runLength(shadowOf(span.begin), span.size()) == span.size()) {
      if (state != abi::Unseen)
        logEvent(EventKind::Claim, span.begin, span.size());
      std::memcpy(&valuesBeforeCounting[span.begin], pointerTo(span.begin), span.size());
      setShadow(span, span.size() == 4 ? abi::Counter4 : abi::Counter8);
      counters.push(span.begin);
      return;
    }
  }
  bodyReads(span);
  bodyWrites(span);
}

void lendHeapBytes(Span span) {
  lentHeap = lentHeap.size() == 0
                 ? span
                 : Span{std::min(lentHeap.begin, span.begin), std::max(lentHeap.end, span.end)};
  ownRecord->usesHeapEarly = true;
  setShadow(span, abi::Lent);
  publishPrivateSpans();
}

void helperTailTouches(Span span, bool writes) {
  if (isErrno(span))
    return;
  if (!stretchHeap.holds(span.begin))
    useShadow(span);
  forEachRun(span, [writes](Span run, abi::Shadow state) {
    const bool fresh = stretchHeap.holds(run.begin);
    if (isWithTails(state) || (state == abi::Read && !writes))
      return;
    if (isCounter(state)) {
      forEachCounter(run, [](Span counter) {
        logIncrease(counter);
        logEvent(EventKind::Lend, counter.begin, counter.size());
      });
      return;
    }
    if (state == abi::Written || (fresh && state == abi::Unseen))
      logBytes(EventKind::Give, run.begin, run.size());
    else
      logEvent(EventKind::Lend, run.begin, run.size());
    if (state != abi::Unseen)
      forgetReadyRanges(run);
    if (fresh)
      lendHeapBytes(run);
    else
      setShadow(run, state == abi::Unseen ? abi::Offered : abi::Lent);
  });
}

void reclaimHeapBytes(Span span) {
  forEachRun({std::max(span.begin, lentHeap.begin), std::min(span.end, lentHeap.end)},
             [](Span run, abi::Shadow state) {
               if (state == abi::Lent)
                 logEvent(EventKind::Claim, run.begin, run.size());
               if (state != abi::Unseen && state != abi::Written)
                 setShadow(run, abi::Written);
             });
}

void logResults() {
  for (const std::uintptr_t address : counters)
    if (isCounter(static_cast<abi::Shadow>(*shadowOf(address))))
      logIncrease(counterAround(address));
  stretchHeap.forEachLiveBlock(logSurvivor);
  std::sort(shadowedPages.begin(), shadowedPages.end(),
            [](std::uintptr_t left, std::uintptr_t right) { return left < right; });
  for (const std::uintptr_t page : shadowedPages)
    forEachRun({page, page + pageSize}, [](Span run, abi::Shadow state) {
      if (state == abi::Written)
        logBytes(EventKind::Write, run.begin, run.size());
    });
  if (ownRecord->needsFootprints)
    logFootprints();
}

bool stretchTouched(const void *address, std::size_t size) {
  if (mode == Mode::Program)
    return transaction.touched({addressOf(address), addressOf(address) + size});
  bool touched = false;
  forEachRun({addressOf(address), addressOf(address) + size},
             [&touched](Span, abi::Shadow state) { touched |= state != abi::Unseen; });
  return touched;
}

void tracked_errno::beginTracking() {
  errnoBytes = {addressOf(&errno), addressOf(&errno + 1)};
  guessedErrno = errno;
  storedErrno = false;
  errno = errnoUntouched;
}

bool tracked_errno::endTracking() {
  if (storedErrno || errno != errnoUntouched)
    return true;
  errno = guessedErrno;
  return false;
}

} // namespace parloom::speculate
