// Decides which entries of a loop get threads, from what the earlier ones cost.
//
// An entry needs enough work: its trips times the recent time of a trip. Each attempt is then
// booked, as the time that other threads took off the caller less all that the caller spent outside
// the iterations. A debt, as from a failing guard or a busy machine, starts a pause that is some
// times as long, and longer with each further debt. Short entries also run plain now and then,
// since data that moves between caches slows the iterations themselves, which no booking shows.
//
// Only integers are used: the program's floating-point flags must not change.
#pragma once

#include "runtime/threads/team.h"

namespace parloom::threads {

class Payoff {
public:
  /// Starts from the plan's means.
  void expect(std::int64_t entryNs, std::int64_t trips);

  [[nodiscard]] bool isWorthTrying(std::uint64_t trips) const;
  /// The serial time for which to shape a job.
  [[nodiscard]] std::int64_t workNs(std::uint64_t trips) const;

  void noteThreaded(std::uint64_t trips, const Effort &effort, std::int64_t wallNs);
  void noteFailedAttempt(std::int64_t costNs);
  /// `entries` is how many this one stands for.
  void notePlain(std::uint64_t trips, std::int64_t ns, std::int64_t entries);

private:
  [[nodiscard]] std::int64_t estimateNs(std::uint64_t trips) const;
  void learn(std::uint64_t trips, std::int64_t ns);
  void book(std::int64_t gainNs);
  void judgeTrial(std::uint64_t trips, std::int64_t ns);

  std::int64_t tripPs = 0;
  std::uint64_t attempts = 0;
  std::uint64_t threadedEntries = 0;
  std::int64_t balanceNs = 0;
  unsigned debts = 0;
  /// How much longer the loop is to run plain.
  std::int64_t pauseNs = 0;

  /// Wall time for each trip, lately, on threads and in the running trial of plain code.
  std::int64_t threadedTripPs = 0;
  std::int64_t trialTripPs = 0;
  unsigned trialEntriesLeft = 0;
  unsigned entriesSinceTrial = 0;
  /// Trials in a row that threads won, and that they lost.
  unsigned wins = 0;
  unsigned losses = 0;
};

} // namespace parloom::threads
