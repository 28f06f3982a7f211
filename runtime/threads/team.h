// Divides the iterations of one entry among a team of threads.
//
// The iterations are cut into blocks, and each member owns a contiguous share of them, the same on
// every entry, so that its part of an array stays in its cache:
//
//     member 0 -> [ . . . . . . . . ] <- thieves     member 1 -> [ . . . . . . . . ] <- thieves
//
// A member takes shrinking pieces from the front of its share, and then from the backs of the
// others'. So uneven loops balance, and the share of a thread that sleeps or has no core is simply
// stolen: the caller, who is member 0, only ever waits for pieces that have begun.
//
// A share is one word that also names its job. A thread that is late cannot take from it, and a
// thread that has taken a piece knows that the job stays in place until it reports.
#pragma once

#include <cstdint>

namespace parloom::threads {

class Member;

struct Job {
  /// Runs on other threads, and calls Member::next until that fails.
  void (*work)(const void *context, Member &member);
  const void *context;
  std::uint64_t trips;
  std::uint32_t members;
  std::uint32_t blocks;
  /// The bounds of a piece, in blocks.
  std::uint32_t fewestBlocks;
  std::uint32_t mostBlocks;

  /// Chooses the team and the pieces for `workNs` of serial work in at least two trips.
  static Job shapedFor(std::uint64_t trips, std::int64_t workNs, unsigned workers);
};

/// What workers watch for new jobs.
struct Call {
  std::uint32_t job;
  std::uint32_t members;

  static Call latest();
};

struct Portion {
  std::uint64_t begin;
  std::uint64_t end;
  std::uint32_t firstBlock;
  std::uint32_t endBlock;
};

/// The measures of a finished job.
struct Effort {
  std::int64_t callerNs;
  std::int64_t waitNs;
  std::int64_t workerNs;
  std::uint64_t workerTrips;
};

/// One thread's part in one job.
class Member {
public:
  constexpr Member() = default;

  /// Publishes the job, and returns its caller's part. One job at a time.
  static Member lead(const Job &job);
  /// For the caller, once `next` has failed. Waits for the others, and leaves errno and the
  /// floating-point flags as the iterations would have in order, starting from `programErrno`.
  Effort finish(int programErrno);

  /// Does a worker's part, if any is left.
  static void help(Call call, unsigned seat);

  bool next(Portion &portion);
  [[nodiscard]] unsigned seat() const { return ownSeat; }

private:
  Member(Call joined, unsigned seat) : call(joined), ownSeat(seat) {}
  bool take();
  void report();

  Call call{};
  unsigned ownSeat = 0;
  unsigned emptyShares = 0;
  std::uint32_t firstBlock = 0;
  std::uint32_t endBlock = 0;
  /// The piece above was taken, but `next` has not handed it out.
  bool holdsPiece = false;
  std::uint32_t doneBlocks = 0;
  std::uint64_t doneTrips = 0;
  /// The end of the last piece that set errno, above that errno.
  std::uint64_t lastError = 0;
  std::int64_t beganNs = 0;
};

} // namespace parloom::threads
