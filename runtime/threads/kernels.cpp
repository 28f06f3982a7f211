// Runs one entry of a proved loop on the pool, if that pays and its guard holds.
#include "runtime/common/clock.h"
#include "runtime/threads/entry_memory.h"
#include "runtime/threads/loop_state.h"
#include "runtime/threads/pool.h"

#include <cerrno>
#include <cstring>

namespace parloom::threads {
namespace {

struct Entry {
  const abi::Loop &loop;
  std::uint64_t trips;
  const std::int64_t *parameters;
  const void *inputs;
  void *result;
  int programErrno;
};

struct Kernel {
  void (*run)(const void *inputs, const abi::Piece *piece);
  const void *inputs;
  std::uint64_t trips;
  bool hasResult;
  EntryMemory workspace;
};

void runPieces(const void *context, Member &member) {
  const Kernel &kernel = *static_cast<const Kernel *>(context);
  const EntryMemory &space = kernel.workspace;
  for (Portion portion{}; member.next(portion);) {
    const bool isLast = portion.end == kernel.trips;
    const abi::Piece piece{portion.begin, portion.end,
                           isLast ? space.noShifts() : space.shiftsFor(member.seat()), space.log(),
                           kernel.hasResult ? space.resultAt(portion.firstBlock) : nullptr};
    kernel.run(kernel.inputs, &piece);
    if (kernel.hasResult)
      space.endBlockAt(portion.firstBlock) = portion.endBlock;
  }
}

void gatherResult(const Entry &entry, const EntryMemory &space, std::uint32_t blocks) {
  const abi::Loop &loop = entry.loop;
  if (loop.resultBytes != 0) {
    if (loop.merge)
      for (std::uint32_t at = space.endBlockAt(0); at != blocks; at = space.endBlockAt(at))
        loop.merge(space.resultAt(0), space.resultAt(at));
    std::memcpy(entry.result, space.resultAt(0), loop.resultBytes);
  }
  if (loop.replay)
    loop.replay(entry.inputs, space.log(), entry.trips, entry.result);
}

bool passesGuard(const Entry &entry, LoopState &state) {
  const std::int64_t failed =
      findFailedCondition(entry.loop, entry.trips, entry.parameters, state.guardMemory);
  if (failed == allConditionsHold)
    ++state.guardPasses;
  else if (static_cast<std::uint64_t>(failed) < state.guardFailures.size())
    ++state.guardFailures[failed];
  return failed == allConditionsHold;
}

/// Signals are held from before the guard, so that no handler changes what it has seen.
bool runOnPool(const Entry &entry, LoopState &state, unsigned workers, Effort &effort) {
  Kernel kernel{entry.loop.kernel, entry.inputs, entry.trips, entry.loop.resultBytes != 0, {}};
  Job job = Job::shapedFor(entry.trips, state.payoff.workNs(entry.trips), workers);
  job.work = runPieces;
  job.context = &kernel;
  if (!passesGuard(entry, state) || !kernel.workspace.reserve(entry.loop, job, entry.parameters) ||
      !preparePool())
    return false;
  Member caller = beginJob(job);
  runPieces(&kernel, caller);
  effort = caller.finish(entry.programErrno);
  gatherResult(entry, kernel.workspace, job.blocks);
  return true;
}

bool attempt(const Entry &entry, LoopState &state) {
  Effort effort{};
  const unsigned workers = claimPool();
  const bool ran = workers != 0 && runOnPool(entry, state, workers, effort);
  if (!ran)
    errno = entry.programErrno;
  if (workers != 0)
    releasePool();
  state.plainSinceNs = nowNs();
  const std::int64_t wallNs = state.plainSinceNs - state.beganNs;
  if (ran) {
    state.countThreaded(entry.trips, effort);
    state.payoff.noteThreaded(entry.trips, effort, wallNs);
  } else {
    state.payoff.noteFailedAttempt(wallNs);
  }
  return ran;
}

} // namespace
} // namespace parloom::threads

using namespace parloom;

std::int32_t __parloom_loop_run(abi::Loop *loop, std::uint64_t trips,
                                const std::int64_t *parameters, const void *inputs, void *result) {
  threads::LoopState &state = *threads::stateOf(*loop);
  if (!state.isWatchedHere())
    return 0;
  state.trips = trips;
  state.iterations += trips;
  return state.payoff.isWorthTrying(trips) &&
         threads::attempt({*loop, trips, parameters, inputs, result, errno}, state);
}
