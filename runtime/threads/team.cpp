#include "runtime/threads/team.h"

#include "runtime/common/workers.h"
#include "runtime/threads/waiting.h"
#include "runtime/threads/x86_64.h"

#include <algorithm>
#include <bit>
#include <cerrno>

namespace parloom::threads {
namespace {

using enum std::memory_order;

constexpr std::uint32_t blocksPerShare = 256;
/// A piece is long enough to hide the cost of taking it, and short enough to spread a hot spot.
constexpr std::int64_t shortestPieceNs = microsecond;
constexpr std::int64_t longestPieceNs = 25 * microsecond;
/// What each member adds to the time of an entry, by contending for the words below.
constexpr std::int64_t memberCostNs = 400;
constexpr int errnoUntouched = INT_MIN;

struct alignas(8) Share {
  std::uint32_t job;
  std::uint16_t front;
  std::uint16_t back;
};
static_assert(maxWorkers * blocksPerShare <= UINT16_MAX);

struct alignas(cpu::apart) {
  std::atomic<Share> left;
} shares[maxWorkers];

struct alignas(cpu::apart) {
  std::atomic<std::uint64_t> call;
  /// Job::fewestBlocks and mostBlocks, for members that do not have a piece yet.
  std::atomic<std::uint16_t> fewestBlocks;
  std::atomic<std::uint16_t> mostBlocks;
  cpu::FloatState floatState;
  Job job;
} board;

struct alignas(cpu::apart) {
  std::atomic<std::uint32_t> blocksLeft;
  std::atomic<bool> callerSleeps;
  std::atomic<std::uint32_t> floatFlags;
  std::atomic<std::uint64_t> lastError;
  std::atomic<std::uint64_t> trips;
  std::atomic<std::int64_t> busyNs;
} reports;

std::uint64_t firstTripOf(std::uint32_t block, const Job &job) {
  if (block == job.blocks)
    return job.trips;
  const std::uint64_t each = job.trips / job.blocks;
  const std::uint64_t trip = block * each + block * (job.trips % job.blocks) / job.blocks;
  // Whole vectors and cache lines, where that costs no balance.
  return each >= 16 ? trip & ~std::uint64_t{15} : trip;
}

} // namespace

Job Job::shapedFor(std::uint64_t trips, std::int64_t workNs, unsigned workers) {
  // Doubling keeps the shares in place while the estimate wavers.
  std::int64_t members = 2;
  while (members < workers && 4 * members * members * memberCostNs <= workNs)
    members *= 2;
  Job job{};
  job.trips = trips;
  job.members = std::min<std::uint64_t>({static_cast<std::uint64_t>(members), workers, trips});
  job.blocks = std::min<std::uint64_t>(trips, job.members * blocksPerShare);
  // Many short trips make fewer blocks, of whole vectors.
  if (trips / job.members >= 256 && workNs / trips < 100)
    job.blocks = std::min<std::uint64_t>(job.blocks, trips / 16);
  const auto blocksIn = [&](std::int64_t ns) {
    return std::clamp<std::int64_t>(ns * job.blocks / std::max<std::int64_t>(workNs, 1), 1,
                                    job.blocks);
  };
  job.fewestBlocks = blocksIn(shortestPieceNs);
  job.mostBlocks = blocksIn(longestPieceNs);
  return job;
}

Call Call::latest() { return std::bit_cast<Call>(board.call.load()); }

Member Member::lead(const Job &job) {
  const Call call{Call::latest().job + 1, job.members};
  reports.blocksLeft.store(job.blocks, relaxed);
  reports.callerSleeps.store(false, relaxed);
  reports.floatFlags.store(0, relaxed);
  reports.lastError.store(0, relaxed);
  reports.trips.store(0, relaxed);
  reports.busyNs.store(0, relaxed);
  const auto startOf = [&](unsigned seat) -> std::uint16_t {
    return seat * job.blocks / job.members;
  };
  for (unsigned seat = 0; seat < job.members; ++seat)
    shares[seat].left.store({call.job, startOf(seat), startOf(seat + 1)}, relaxed);
  // Last and together, since workers poll this line.
  const cpu::FloatState floatState = cpu::FloatState::current();
  board.job = job;
  board.floatState = floatState;
  board.fewestBlocks.store(job.fewestBlocks, relaxed);
  board.mostBlocks.store(job.mostBlocks, relaxed);
  board.call.store(std::bit_cast<std::uint64_t>(call));
  return {call, 0};
}

bool Member::take() {
  for (; emptyShares < call.members; ++emptyShares) {
    std::atomic<Share> &left = shares[(ownSeat + emptyShares) % call.members].left;
    for (Share share = left.load(relaxed); share.job == call.job && share.front != share.back;) {
      const int all = share.back - share.front;
      const int wanted = std::max<int>(all / 2, board.fewestBlocks.load(relaxed));
      const int count = std::min<int>({wanted, board.mostBlocks.load(relaxed), all});
      Share rest = share;
      if (emptyShares == 0)
        rest.front += count;
      else
        rest.back -= count;
      if (left.compare_exchange_weak(share, rest, relaxed)) {
        firstBlock = emptyShares == 0 ? share.front : rest.back;
        endBlock = firstBlock + count;
        return true;
      }
    }
  }
  return false;
}

bool Member::next(Portion &portion) {
  if (doneBlocks == 0)
    beganNs = nowNs();
  else if (errno != errnoUntouched)
    lastError =
        std::max(lastError, std::uint64_t{endBlock} << 32 | static_cast<std::uint32_t>(errno));
  errno = errnoUntouched;
  if (!holdsPiece && !take())
    return false;
  holdsPiece = false;
  portion = {firstTripOf(firstBlock, board.job), firstTripOf(endBlock, board.job), firstBlock,
             endBlock};
  doneBlocks += endBlock - firstBlock;
  doneTrips += portion.end - portion.begin;
  return true;
}

void Member::help(Call call, unsigned seat) {
  Member member(call, seat);
  member.holdsPiece = member.take();
  if (!member.holdsPiece)
    return;
  board.floatState.restore();
  board.job.work(board.job.context, member);
  member.report();
}

void Member::report() {
  const std::int64_t busyNs = nowNs() - beganNs;
  if (const std::uint32_t flags = cpu::FloatState::current().flags();
      flags != board.floatState.flags())
    reports.floatFlags.fetch_or(flags, relaxed);
  for (std::uint64_t known = 0; known < lastError;)
    if (reports.lastError.compare_exchange_weak(known, lastError, relaxed))
      break;
  reports.trips.fetch_add(doneTrips, relaxed);
  reports.busyNs.fetch_add(busyNs, relaxed);
  if (reports.blocksLeft.fetch_sub(doneBlocks) == doneBlocks && reports.callerSleeps)
    wakeSleepers(reports.blocksLeft);
}

Effort Member::finish(int programErrno) {
  const std::int64_t idleNs = nowNs();
  const auto othersAreDone = [this] { return reports.blocksLeft.load(acquire) == doneBlocks; };
  if (!spinUntil(500 * microsecond, othersAreDone)) {
    reports.callerSleeps = true;
    for (std::uint32_t left = reports.blocksLeft -= doneBlocks; left != 0;
         left = reports.blocksLeft)
      sleepWhile(reports.blocksLeft, left);
  }
  if (const std::uint32_t flags = reports.floatFlags.load(relaxed); flags != 0)
    cpu::FloatState::current().withFlags(flags).restore();
  const Effort effort{idleNs - beganNs, nowNs() - idleNs, reports.busyNs.load(relaxed),
                      reports.trips.load(relaxed)};
  lastError = std::max(lastError, reports.lastError.load(relaxed));
  errno = lastError != 0 ? static_cast<int>(lastError) : programErrno;
  return effort;
}

} // namespace parloom::threads
