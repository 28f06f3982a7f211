#include "runtime/speculate/replay.h"

#include "runtime/speculate/faults.h"
#include "runtime/speculate/linkage.h"
#include "runtime/speculate/output_room.h"
#include "runtime/speculate/page_access.h"
#include "runtime/speculate/survivors.h"
#include "runtime/speculate/tail_replay.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <langinfo.h>
#include <malloc.h>

/// While this is not zero, plain code calls the models of effects.
extern "C" {
__attribute__((visibility("default"))) std::size_t __parloom_owed;
}

namespace parloom::speculate {
namespace {

constexpr const char *staleRead = "read a stale value at";

Array<void *> heldBlocks;
SurvivorPages survivorPages;
PageAccess pageAccess;
sigset_t programSignalMask;
bool hasHandlers;
Action **nextOwed;

Span spanOf(const Event &event) { return {event.address, event.address + event.size}; }

/// Byte by byte after a difference, since what follows a stale byte may be unmapped by now.
std::uintptr_t firstDifference(std::uintptr_t address, const std::uint8_t *values,
                               std::size_t size) {
  while (size != 0) {
    const std::size_t onPage = std::min(size, pageSize - address % pageSize);
    const std::uint8_t *live = pointerTo(address);
    if (!pageAccess.allows({address, address + onPage}, false))
      return address;
    if (std::memcmp(live, values, onPage) != 0)
      return addressOf(std::mismatch(live, live + onPage, values).first);
    address += onPage;
    values += onPage;
    size -= onPage;
  }
  return 0;
}

template <typename Visit> void forEachEvent(Record &record, Visit visit) {
  const std::size_t length = record.logged;
  for (std::size_t offset = 0; offset < length;) {
    Event &event = record.eventAt(offset);
    visit(event);
    offset += event.length();
  }
}

/// A handler must not see half a record. Other signals may still end or stop the program.
void blockHandledSignals() {
  sigset_t handled;
  sigemptyset(&handled);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN)
      sigaddset(&handled, signal);
  }
  for (const int fault : faultSignals)
    sigdelset(&handled, fault);
  hasHandlers = sigisemptyset(&handled) == 0;
  sigprocmask(SIG_BLOCK, &handled, &programSignalMask);
}

void *blockNamed(std::uintptr_t address) {
  return handles.holds(address) ? heldBlocks[address - handles.begin] : pointerTo(address);
}

void copyBlock(std::uintptr_t to, const BlockCopy &copy) {
  void *source = blockNamed(copy.source);
  std::size_t size = copy.size;
  if (!transaction.record->heap.holds(addressOf(source)))
    size = std::min(malloc_usable_size(source), copy.room);
  const bool conflicts =
      handles.holds(copy.source)
          ? transaction.firstConflict({addressOf(source), addressOf(source) + size}, false) != 0
          : size != copy.size;
  if (conflicts)
    abandonTail("reallocates a block that has changed", nullptr);
  std::memcpy(pointerTo(to), source, size);
  transaction.setLent({to, to + copy.size}, true);
}

void addTo(Span counter, const void *amount) {
  std::uint64_t value = 0;
  std::uint64_t increase = 0;
  std::memcpy(&value, pointerTo(counter.begin), counter.size());
  std::memcpy(&increase, amount, counter.size());
  if (increase == 0)
    return; // Plain code may not have stored at all, and the place may be read-only.
  value += increase;
  transaction.remember(counter);
  std::memcpy(pointerTo(counter.begin), &value, counter.size());
}

void applyRevocably(Event &event) {
  const Span span = spanOf(event);
  const bool stores = event.kind == EventKind::Write || event.kind == EventKind::Give ||
                      event.kind == EventKind::Add;
  if (stores && !transaction.record->heap.holds(span.begin) && !pageAccess.allows(span, true))
    abandonTail("writes a protected page at", nullptr, span.begin);
  switch (event.kind) {
  case EventKind::Read:
    if (const std::uintptr_t address = firstDifference(event.address, event.data(), event.size))
      abandonTail(staleRead, nullptr, address);
    break;
  case EventKind::ErrnoIs:
    if (errno != static_cast<int>(event.address))
      abandonTail("read a stale value of", "errno");
    break;
  case EventKind::Give:
    if (!transaction.record->heap.holds(span.begin))
      transaction.remember(span);
    std::memcpy(pointerTo(span.begin), event.data(), span.size());
    [[fallthrough]];
  case EventKind::Lend:
  case EventKind::Claim:
    transaction.setLent(span, event.kind != EventKind::Claim);
    break;
  case EventKind::Add:
    addTo(span, event.data());
    break;
  case EventKind::Copy:
    copyBlock(event.address, *event.data<BlockCopy>());
    break;
  case EventKind::Tail:
    if (event.data<TailRun>()->setsErrno)
      errno = event.data<TailRun>()->errnoBefore;
    replayTail(reinterpret_cast<abi::Tail>(event.address), *event.data<TailRun>());
    break;
  case EventKind::Hold:
    heldBlocks.push(*pointerTo<void *>(event.address));
    if (!heldBlocks.end()[-1])
      abandonTail(staleRead, nullptr, event.address);
    break;
  case EventKind::Free:
    transaction.blocksToFree.push(blockNamed(event.address));
    break;
  case EventKind::Action:
    transaction.actions.push(event.data<Action>());
    break;
  case EventKind::Survivor:
  case EventKind::Write:
    break;
  }
}

/// Returns errno and the flags as the stretch leaves them. Sets the transaction's refusal.
__attribute__((noinline)) void tryEvents(Record &record, ProgramState &state) {
  if (_setjmp(transaction.abandoned) != 0)
    return;
  errno = state.errorNumber;
  state.floatState.restore();
  forEachEvent(record, applyRevocably);
  state = {record.setsErrno ? record.finalErrno : errno,
           cpu::FloatState::current().withFlagsOf(record.floatFlags)};
  const std::span<Action *const> actions(transaction.actions.begin(), transaction.actions.size());
  for (Action *action : actions)
    if (action->kind->check && !action->kind->check(*action, actions))
      abandonTail(action->kind->mismatch, nullptr);
}

/// On failure, leaves the performed actions owed.
Refusal performActions() {
  std::size_t performed = 0;
  OutputRoom room;
  const auto fail = [&performed](const char *reason) {
    __parloom_owed = performed;
    nextOwed = transaction.actions.begin();
    return Refusal{reason};
  };
  for (Action *action : transaction.actions) {
    if (!action->kind->perform)
      continue;
    if (hasHandlers && !room.take(action->size))
      return fail("has output that could block while signal handlers wait");
    ++performed;
    if (!action->kind->perform(*action))
      return fail("has a call on a file that ends otherwise than predicted");
  }
  return {};
}

void writeBack(Record &record) {
  forEachEvent(record, [](Event &event) {
    if (event.kind == EventKind::Write)
      std::memcpy(pointerTo(event.address), event.data(), event.size);
    else if (event.kind == EventKind::Survivor)
      survivorPages.adopt(spanOf(event));
  });
  for (Action *action : transaction.actions)
    if (action->kind->commit)
      action->kind->commit(*action);
}

Refusal tryRecord(Record &record, ProgramState &state) {
  std::uintptr_t survivorsEnd = 0;
  if (record.heap.size() != 0)
    forEachEvent(record, [&survivorsEnd](const Event &event) {
      if (event.kind == EventKind::Survivor)
        survivorsEnd = spanOf(event).end;
    });
  if (!survivorPages.map(record, survivorsEnd))
    return {heapInUse};
  if (record.hasTails && !beginTails())
    return {"finds no free addresses for its tails"};
  tryEvents(record, state);
  if (record.hasTails)
    endTails();
  if (transaction.refusal)
    return transaction.refusal;
  return performActions();
}

} // namespace

Surroundings Surroundings::current(const cpu::FloatState &floatState) {
  return {floatState,
          {nl_langinfo(RADIXCHAR), nl_langinfo(CODESET), nl_langinfo(_NL_COLLATE_CODESET),
           nl_langinfo(YESEXPR)},
          resolveImports()};
}

bool Surroundings::operator==(const Surroundings &other) const {
  return floatState.sameControl(other.floatState) &&
         std::ranges::equal(localeParts, other.localeParts) &&
         codeGeneration == other.codeGeneration;
}

Refusal ReadPreview::advance(Record &record) {
  pageAccess.forget();
  const std::size_t length = record.logged.load(std::memory_order_acquire);
  while (!blocked && offset < length) {
    Event &shared = record.eventAt(offset);
    const Event event{shared.kind, __atomic_load_n(&shared.size, __ATOMIC_ACQUIRE), shared.address};
    if (event.kind == EventKind::Read) {
      if (const std::uintptr_t address = firstDifference(event.address, shared.data(), event.size))
        return {staleRead, nullptr, address};
    } else {
      // Any other event may change what later reads see, or rest on more than memory.
      blocked = event.kind != EventKind::Free;
    }
    // The last event may still grow.
    if (offset + event.length() >= length)
      break;
    offset += event.length();
  }
  return {};
}

ReplayResult replay(Record &record, ProgramState &program) {
  blockHandledSignals();
  pageAccess.forget();
  transaction.begin(record);
  heldBlocks.truncate(0);
  ProgramState after = program;
  ReplayResult result{tryRecord(record, after)};
  if (result.refusal)
    transaction.undo();
  else
    writeBack(record);
  result.heapEnd = survivorPages.trim();
  if (!result.refusal) {
    for (void *block : transaction.blocksToFree)
      std::free(block);
    program = after;
  }
  // While actions are owed, a handler could send the program down another path than the helper's.
  if (!actionsAreOwed())
    sigprocmask(SIG_SETMASK, &programSignalMask, nullptr);
  return result;
}

bool actionsAreOwed() { return __parloom_owed != 0; }

Action &takeOwedAction() {
  while (!(*nextOwed)->kind->perform)
    ++nextOwed;
  Action &action = **nextOwed++;
  if (--__parloom_owed == 0)
    sigprocmask(SIG_SETMASK, &programSignalMask, nullptr);
  return action;
}

} // namespace parloom::speculate
