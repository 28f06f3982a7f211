// The calls that plain code makes at a region's checkpoints and exits.
#include "runtime/common/cores.h"
#include "runtime/common/image.h"
#include "runtime/common/keep_dlerror.h"
#include "runtime/speculate/foreign/foreign.h"
#include "runtime/speculate/scheduler.h"

#include <cerrno>

namespace parloom::speculate {
namespace {

/// The token of an entry that runs serially.
constexpr std::uint64_t serialEntry = 1;

constinit Scheduler scheduler;
unsigned workers;
/// The entry that has the helpers, if any. Entries nested in it run serially.
abi::Frame *activeFrame;
std::uint64_t activeToken;
std::uint64_t lastToken = 0x7061'726c'0000'0000;
std::int64_t granted;
/// A signal handler may enter a region while the program is in here.
volatile bool busy;

/// Keeps what the runtime's own calls would change.
class RuntimeScope {
public:
  RuntimeScope() { busy = true; }
  ~RuntimeScope() {
    program.floatState.restore();
    errno = program.errorNumber;
    busy = false;
  }
  RuntimeScope(const RuntimeScope &) = delete;
  RuntimeScope &operator=(const RuntimeScope &) = delete;

  ProgramState program{errno, cpu::FloatState::current()};
};

void setActiveEntry(abi::Frame *frame, std::uint64_t token) {
  activeFrame = frame;
  activeToken = token;
  cores.speculatingFrame.store(frame, std::memory_order_relaxed);
}

void endActiveEntry(std::int64_t passed) {
  scheduler.leave(passed);
  setActiveEntry(nullptr, 0);
}

void setUp() {
  workers = workerCount();
  scheduler.setWorkers(workers);
  callInForkedChild([] {
    scheduler.disownHelpers();
    setActiveEntry(nullptr, 0);
  });
}

bool enter(abi::Region &region, abi::Frame &frame) {
  if (workers == 0)
    setUp();
  RegionState *state = stateOf(region);
  if (!state)
    return false;
  ++state->entries;
  // An exception or a longjmp leaves a region without a word. Its frame is then no caller's.
  if (activeFrame && (activeFrame <= &frame || activeFrame->token != activeToken))
    endActiveEntry(0);
  if (workers == 1 || state->forcedSerial || activeFrame || actionsAreOwed())
    return false;
  frame.token = ++lastToken;
  setActiveEntry(&frame, frame.token);
  granted = 0;
  scheduler.enter(region, frame, *state);
  return true;
}

} // namespace

/// Returns the checkpoint or exit at which plain code goes on, with the values in the frame.
PARLOOM_ENTRY std::int32_t __parloom_reach(abi::Region *region, abi::Frame *frame,
                                           std::int32_t checkpoint) {
  frame->countdown = INT64_MAX;
  const bool entering = frame->token == 0;
  if (entering)
    frame->token = serialEntry;
  if (busy || !programHasOneThread())
    return checkpoint;
  RuntimeScope scope;
  const KeepDlerror keepDlerror;
  if (entering ? !enter(*region, *frame) : frame->token != activeToken)
    return checkpoint;
  foreign::liveStackBegin = addressOf(__builtin_dwarf_cfa());
  const std::int32_t next = scheduler.advance(checkpoint, granted, scope.program);
  granted = frame->countdown;
  if (granted == INT64_MAX)
    endActiveEntry(0);
  return next;
}

/// `countdown` is what is left of the frame's.
PARLOOM_ENTRY void __parloom_leave(abi::Frame *frame, std::int64_t countdown) {
  if (frame->token <= serialEntry || frame->token != activeToken || busy)
    return;
  const RuntimeScope scope;
  endActiveEntry(granted - countdown + 1);
}

} // namespace parloom::speculate
