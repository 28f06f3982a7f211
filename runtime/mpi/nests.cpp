// Decides on rank 0 whether an entry of a nest is distributed, and sees it through.
#include "feedback/formats/environment.h"
#include "runtime/common/accessible.h"
#include "runtime/common/clock.h"
#include "runtime/mpi/admission.h"
#include "runtime/mpi/agent.h"
#include "runtime/mpi/cost_model.h"
#include "runtime/mpi/execution.h"
#include "runtime/mpi/footprints.h"
#include "runtime/mpi/homecoming.h"
#include "runtime/mpi/lifetime.h"
#include "runtime/mpi/mappings.h"
#include "runtime/mpi/protection.h"
#include "runtime/mpi/watch.h"

#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace parloom::mpi {
namespace {

using parloom::cpu::FloatState;

constexpr double leastGain = 1.05;
constexpr std::size_t mostCopiedVariables = 256;

struct NestState {
  RegionCounts counts{};
  bool isForced = false;
  /// Until the first entry has been timed.
  double nsPerOperation = 0.3;
  /// The time of the distributed entries since the last pause: as it was, and as it would have been
  /// on rank 0 alone.
  std::int64_t loopNsAtPause = 0;
  double aloneNs = 0;
  std::uint64_t entriesSincePause = 0;
  /// Entries that run serially without a look, and how many the next pause will have.
  std::uint64_t skips = 0;
  std::uint64_t pause = 1;
  unsigned smallEntries = 0;
  std::map<Digest, Prospect> prospects;

  bool decline(const char *reason) {
    std::snprintf(counts.lastRefusal, sizeof counts.lastRefusal, "%s", reason);
    return false;
  }

  bool declineForAWhile(const char *reason) {
    skips = pause / 2;
    pause *= 2;
    return decline(reason);
  }
};

std::array<CopiedVariable, mostCopiedVariables> copied;
std::size_t copiedCount;
bool isInNest;

NestState &stateOf(parloom_nest &nest) {
  if (nest.state == nullptr) {
    auto *state = new NestState;
    state->counts.name = nest.name;
    state->counts.isNest = true;
    state->isForced = nest.forced != 0 || environment::setting(environment::mpiForce) == "1";
    addToStatistics(state->counts);
    nest.state = state;
  }
  return *static_cast<NestState *>(nest.state);
}

/// The agent allocates while pages of the program's heap are protected, so it needs its own.
bool agentHasOwnHeap() {
  static const bool hasOwn = std::make_unique<char>().get() > sbrk(0);
  return hasOwn;
}

/// A nest that has been entered often will be again, which makes moving its arrays worth more.
const Prospect &prospectOf(NestState &state, const Entry &entry, double operations) {
  constexpr std::size_t mostProspects = 64;
  const std::uint64_t expected = std::bit_floor(state.counts.entries);
  Digest key = mix(mix(entry.digest, job().directory.digest()), expected);
  key = mix(key, std::bit_cast<std::uint64_t>(operations));
  for (const Span hull : entry.hulls)
    key = mix(mix(key, hull.begin), hull.end);
  if (state.prospects.size() == mostProspects)
    state.prospects.clear();
  const auto [known, isNew] = state.prospects.try_emplace(key);
  if (isNew)
    known->second = assess(entry, {parloom_mpi_ranks, state.nsPerOperation},
                           static_cast<double>(expected), state.isForced);
  return known->second;
}

void project(NestState &state, const Entry &entry) {
  const char *setting = std::getenv(environment::mpiProjection);
  if (const long ranks = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0; ranks > 1)
    state.counts.projectedNs += static_cast<std::int64_t>(
        assess(entry, {static_cast<int>(ranks), state.nsPerOperation}, 1e9, false).distributedNs);
}

void account(NestState &state, const Outcome &outcome) {
  Counts &counts = state.counts;
  ++counts.distributedEntries;
  counts.steps += outcome.steps;
  counts.messages += outcome.traffic.messages;
  counts.sentBytes += outcome.traffic.bytes;
  counts.gatheredBytes += outcome.gatheredBytes;
  counts.workNs += outcome.workNs;
  if (outcome.operations > 0)
    state.nsPerOperation = static_cast<double>(outcome.workNs) / outcome.operations;
  state.aloneNs += static_cast<double>(outcome.workNs);
  ++state.entriesSincePause;
}

/// The model cannot foresee that serial code takes the arrays back after each entry.
bool hasStoppedPaying(NestState &state) {
  constexpr std::uint64_t entriesToJudge = 8;
  if (state.entriesSincePause < entriesToJudge)
    return false;
  const bool isSlower =
      static_cast<double>(state.counts.loopNs - state.loopNsAtPause) > 1.2 * state.aloneNs;
  state.loopNsAtPause = state.counts.loopNs;
  state.aloneNs = 0;
  state.entriesSincePause = 0;
  state.pause = isSlower ? std::max<std::uint64_t>(state.pause, 8 * entriesToJudge) : 1;
  return isSlower;
}

struct Attempt {
  NestState &state;
  const parloom_nest &nest;
  std::max_align_t *variables;
  double operations;
  FloatState floatState;
  bool wasWatching;
  bool mayLeaveData;
  bool succeeded = false;
  int error = 0;
  std::uint32_t floatFlags = 0;

  /// On the agent.
  void make() {
    const std::int64_t began = nowNs();
    std::vector<Span> leftOut;
    succeeded = distribute(leftOut);
    closeAfterNest(leftOut);
    if (!succeeded)
      return;
    state.counts.loopNs += nowNs() - began;
    noteEpisode(state.counts, Episode::Distributed, began);
  }

  bool distribute(std::vector<Span> &leftOut) {
    if (job().obstacle != nullptr)
      return state.declineForAWhile(job().obstacle);
    if (!wasWatching) {
      forgetMappings();
      if (programHasThreads())
        return state.declineForAWhile(
            "the program has threads of its own, or /proc cannot be read");
      if (!agentStackSuffices())
        return state.declineForAWhile("the program has raised the limit of its stack");
    }
    Entry entry;
    entry.place = placeOf(&nest);
    entry.variables.assign(variables,
                           variables + (nest.size_of_variables - 1) / sizeof *variables + 1);
    entry.floatState = floatState;
    if (entry.place.image < 0)
      return state.declineForAWhile("its library was loaded after the program had started");
    const char *obstacle = describeArrays(entry, {copied.data(), copiedCount});
    if (obstacle == nullptr)
      obstacle = examineMemory(entry, mayLeaveData && agentHasOwnHeap());
    if (obstacle != nullptr)
      return state.declineForAWhile(obstacle);
    if (!state.isForced && isTooScattered(entry, operations * state.nsPerOperation *
                                                     static_cast<double>(state.counts.entries)))
      return state.declineForAWhile(
          "it touches its arrays in so many pieces that planning would not pay");
    const Prospect &prospect = prospectOf(state, entry, operations);
    if (!state.isForced && prospect.serialNs < leastGain * prospect.distributedNs)
      return state.declineForAWhile("its messages would cost more time than the ranks save");

    entry.dealings = prospect.dealings;
    state.counts.predictedNs += static_cast<std::int64_t>(prospect.distributedNs);
    Packet packet;
    packet.put(Command::RunNest);
    entry.forEachField([&](const auto &field) { packet.put(field); });
    packet.broadcast();
    std::ranges::for_each(entry.hulls, openForNest);
    Outcome outcome = execute(entry, state.nsPerOperation);
    account(state, outcome);
    chargeGatheringTo(state.counts);
    std::swap_ranges(entry.variables.begin(), entry.variables.end(), variables);
    project(state, entry);
    error = outcome.error;
    floatFlags = outcome.floatFlags;
    leftOut = std::move(outcome.leftOut);
    return true;
  }
};

bool isTooSmall(NestState &state, double operations) {
  constexpr unsigned mostSkips = 63;
  // Even an idle loop may be better run where its arrays are.
  const double leastNs = (isWatching() ? 1 : 2) * entryNs(parloom_mpi_ranks);
  if (state.isForced || operations * state.nsPerOperation >= leastNs) {
    state.smallEntries = 0;
    return false;
  }
  state.skips = std::min(++state.smallEntries / 16, mostSkips);
  state.decline("it has less work than it takes to call the other ranks");
  return true;
}

/// On the program's thread. Returns errno's new value through `error`.
bool run(parloom_nest &nest, void *variables, FloatState &floatState, int &error) {
  NestState &state = stateOf(nest);
  const double operations = countOperations(nest, variables);
  if (isTooSmall(state, operations))
    return false;
  if (!state.isForced && hasStoppedPaying(state))
    return state.declineForAWhile("it measured slower, with the gathering that followed it");
  const SignalUse signals = isWatching() ? SignalUse() : surveySignals();
  if (signals.handlesFaults || floatState.mayTrap())
    return state.declineForAWhile("the program handles faults or floating-point traps");

  // Static, as is all that the agent reads: the stack and the heap may have protected pages.
  static std::array<std::max_align_t, endOfScalars / sizeof(std::max_align_t)> copy;
  static std::optional<Attempt> attempt;
  std::memcpy(copy.data(), variables, nest.size_of_variables);
  attempt.emplace(state, nest, copy.data(), operations, floatState, isWatching(),
                  signals.allowsWatch);
  // A handler would see a loop that is half done.
  sigset_t blocked;
  if (!signals.allowsWatch)
    sigprocmask(SIG_BLOCK, &signals.handled, &blocked);
  callAgent([](void *) { attempt->make(); }, nullptr);
  followProtection();
  if (attempt->succeeded) {
    std::memcpy(variables, copy.data(), nest.size_of_variables);
    floatState = floatState.withFlags(attempt->floatFlags);
    error = attempt->error != 0 ? attempt->error : error;
  }
  const bool succeeded = attempt->succeeded;
  if (!signals.allowsWatch)
    sigprocmask(SIG_SETMASK, &blocked, nullptr);
  return succeeded;
}

} // namespace
} // namespace parloom::mpi

using namespace parloom::mpi;

int parloom_mpi_wants(parloom_nest *nest) {
  if (parloom_mpi_ranks == 1 || !leadsJob() || isInNest)
    return 0;
  NestState &state = stateOf(*nest);
  ++state.counts.entries;
  copiedCount = 0;
  if (state.skips == 0)
    return 1;
  --state.skips;
  return 0;
}

int parloom_mpi_uses(const void *variable, size_t size, int flags) {
  const parloom::Span span = spanOf(variable, size);
  const bool writes = (flags & PARLOOM_WRITTEN) != 0;
  if (copiedCount == copied.size())
    return 0;
  copied[copiedCount++] = {span, writes};
  if ((flags & PARLOOM_INDIRECT) == 0 || isGuardedAgainst(span, true))
    return 1;
  const int error = errno;
  const PausedWatch paused;
  const bool isValid = isAccessible(span, writes);
  errno = error;
  return isValid;
}

int parloom_mpi_run(parloom_nest *nest, void *variables) {
  int error = errno;
  FloatState floatState = FloatState::current();
  const PausedWatch paused;
  isInNest = true;
  const bool succeeded = run(*nest, variables, floatState, error);
  isInNest = false;
  floatState.restore();
  errno = error;
  return succeeded;
}
