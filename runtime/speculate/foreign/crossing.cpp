// The calls and returns between foreign code and the rest. Each is a signal, so the kernel keeps
// all registers and the arguments stay where they are, whatever the function's type.
#include "runtime/common/clock.h"
#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/faults.h"
#include "runtime/speculate/foreign/callees.h"
#include "runtime/speculate/foreign/foreign.h"
#include "runtime/speculate/foreign/guard.h"
#include "runtime/speculate/foreign/libraries.h"
#include "runtime/speculate/foreign/page_log.h"
#include "runtime/speculate/foreign/survey.h"
#include "runtime/speculate/foreign/system_calls.h"
#include "runtime/speculate/foreign/thread_state.h"
#include "runtime/speculate/observer.h"

namespace parloom::speculate::foreign {
namespace {

struct OpenCall {
  std::uintptr_t returnSlot;
  std::uintptr_t returnAddress;
  std::uint32_t floatControl;
};

/// The function behind each entrance.
Array<const void *> foreignFunctions;
/// Into foreign code and out of it, in turn.
Array<OpenCall> openCalls;
std::int64_t raisedNs;

void divertCall(Context &context, const void *callee) {
  if (!helperStack.holds(context.returnSlot()))
    stop("calls a library that switches stacks");
  std::uintptr_t &slot = *pointerTo<std::uintptr_t>(context.returnSlot());
  openCalls.push({context.returnSlot(), slot, context.floatControl()});
  slot = addressOf(__parloom_return);
  context.jumpTo(addressOf(callee));
}

void finishCall(Context &context) {
  if (openCalls.size() == 0 || openCalls.end()[-1].returnSlot != context.usedReturnSlot())
    stop("calls a library that jumps out of a call");
  const OpenCall call = openCalls.end()[-1];
  openCalls.truncate(openCalls.size() - 1);
  if (call.floatControl != context.floatControl())
    stop("calls a library that changes the rounding mode");
  context.jumpTo(call.returnAddress);
}

/// All but raising the guard, after which this code cannot run.
[[gnu::noinline]] void enterForeignCode(Context &context) {
  if (mode == Mode::HelperTail)
    __parloom_refuse_entrance();
  if (context.instruction() == addressOf(__parloom_entered)) {
    divertCall(context, foreignFunctions[context.entrance()]);
    ++state.call;
  } else {
    finishCall(context);
  }
  readThreadState();
  if (const Span lent = lentHeap.pagesAround(); lent.size() != state.lentRange.span.size())
    closeLater(state.lentRange = {lent, PROT_READ | PROT_WRITE, Holds::Data});
  state.isLogging = mode != Mode::Skip;
  if (mode == Mode::Trace)
    raisedNs = nowNs();
}

[[gnu::noinline]] void leaveForeignCode(Context &context) {
  reportTouchedPages();
  reportThreadState();
  if (mode == Mode::Trace)
    observer->ranUntraced(nowNs() - raisedNs);
  if (context.instruction() == addressOf(__parloom_returned))
    finishCall(context);
  else
    divertCall(context, standInFor(pointerTo(context.instruction())));
}

PARLOOM_UNGUARDED void handleFault(int signal, siginfo_t *info, void *registers) {
  Context context(registers);
  const bool isDenied = signal == SIGSEGV && info->si_code == SEGV_ACCERR;
  const bool returns = signal == SIGTRAP && context.instruction() == addressOf(__parloom_returned);
  const bool enters = signal == SIGTRAP && context.instruction() == addressOf(__parloom_entered);
  if (!state.guardIsUp && isDenied) {
    openAround(addressOf(info->si_addr), context.deniedAccess());
  } else if (!state.guardIsUp && (enters || returns)) {
    [[clang::noinline]] enterForeignCode(context);
    raiseGuard();
  } else if (state.guardIsUp && signal == SIGTRAP && state.steppedCount != 0) {
    finishStep(context);
  } else if (isDenied && context.deniedAccess() != PROT_EXEC) {
    admit(context, addressOf(info->si_addr));
  } else if (isDenied || returns) {
    state.guardIsUp = false;
    [[clang::noinline]] leaveForeignCode(context);
  } else {
    giveUp(signal == SIGSYS ? "makes a system call" : "crashes");
  }
}

bool isForeign(const void *function) {
  bool found = false;
  forEachLibrary([&](const Library &library) {
    found |= library.span().holds(addressOf(function)) && library.origin() == Origin::Foreign;
  });
  return found;
}

/// A trace may begin before the library's first call. It decides nothing but what is worth trying.
void guessLazyBindings() {
  forEachLibrary([](const Library &library) {
    if (library.origin() == Origin::Foreign)
      library.guessLazyBindings();
  });
}

} // namespace

void __parloom_refuse_entrance() { stop("calls a library built without Parloom in its tail"); }

void *entranceTo(const void *function) {
  const std::size_t number =
      std::ranges::find(foreignFunctions, function) - foreignFunctions.begin();
  if (number == foreignFunctions.size()) {
    if (number == entranceCount || (mode != Mode::Program && !state.isPrepared) ||
        !isForeign(function))
      return nullptr;
    foreignFunctions.push(function);
  }
  return pointerTo(addressOf(__parloom_entrances) + number * entranceSize);
}

void forgetEntrances() { foreignFunctions.truncate(0); }

void prepareHelper(const char *maps, Span signalStack) {
  if (foreignFunctions.size() == 0)
    return;
  reserveGaps(maps);
  findGuardedRanges(maps, signalStack);
  findOpenThreadLocals();
  if (mode == Mode::Trace)
    guessLazyBindings();
  state.logs = static_cast<PageLog *>(mapPages(programSpace.size() / pageSize * sizeof(PageLog)));
  if (!state.logs || !state.opened.map() || !state.touched.map() || !state.buffers.map())
    stop(outOfMemory);
  madvise(state.logs, programSpace.size() / pageSize * sizeof(PageLog), MADV_NOHUGEPAGE);
  for (const GuardedRange &range : state.ranges)
    closeLater(range);
  for (const int signal : faultSignals)
    if (!installHandler(signal, handleFault))
      stop(cannotGuard);
  denySystemCalls();
  state.isPrepared = true;
}

} // namespace parloom::speculate::foreign
