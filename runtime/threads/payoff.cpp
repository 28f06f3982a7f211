#include "runtime/threads/payoff.h"

#include "runtime/common/clock.h"

#include <algorithm>

namespace parloom::threads {
namespace {

constexpr std::int64_t leastWorkNs = 5 * microsecond;
/// The plan says little about another input, so this many entries get threads whatever their size.
constexpr std::uint64_t trustedEntries = 8;
/// Nor do this many attempts start a pause.
constexpr std::uint64_t freeAttempts = 32;
constexpr std::int64_t largestDebtNs = millisecond;
constexpr std::int64_t largestCreditNs = 20 * millisecond;
/// A longer wait is for a long iteration, not for a thread that lost its core.
constexpr std::int64_t longestStallNs = 10 * millisecond;
constexpr std::int64_t longestTrialEntryNs = 500 * microsecond;
/// The first of them only fetches the data back.
constexpr unsigned trialEntries = 4;
constexpr unsigned entriesBetweenTrials = 64;
/// More than anything takes, and safe to multiply by a thousand.
constexpr std::int64_t ageNs = 100'000 * second;

std::int64_t picosecondsEach(std::int64_t ns, std::uint64_t count) {
  return std::clamp<std::int64_t>(ns, 0, ageNs) * 1000 / std::max<std::uint64_t>(count, 1);
}

std::int64_t nanosecondsFor(std::uint64_t count, std::int64_t eachPs) {
  std::int64_t ps = 0;
  return __builtin_mul_overflow(count, eachPs, &ps) ? ageNs : std::min(ps / 1000, ageNs);
}

} // namespace

void Payoff::expect(std::int64_t entryNs, std::int64_t trips) {
  tripPs = picosecondsEach(entryNs, trips);
}

std::int64_t Payoff::estimateNs(std::uint64_t trips) const { return nanosecondsFor(trips, tripPs); }

std::int64_t Payoff::workNs(std::uint64_t trips) const {
  return std::max(estimateNs(trips), threadedEntries < trustedEntries ? 10 * millisecond : 0);
}

bool Payoff::isWorthTrying(std::uint64_t trips) const {
  if (trips < 2)
    return false;
  if (threadedEntries < trustedEntries && attempts < freeAttempts)
    return true;
  const std::int64_t ns = estimateNs(trips);
  return ns >= leastWorkNs && ns >= pauseNs && (trialEntriesLeft == 0 || ns > longestTrialEntryNs);
}

/// Rises at once and falls slowly, since a long entry without threads is the greater loss.
void Payoff::learn(std::uint64_t trips, std::int64_t ns) {
  const std::int64_t sample = picosecondsEach(ns, trips);
  const bool isFirst = attempts == 0;
  tripPs = isFirst ? sample : std::max(sample, tripPs - tripPs / 4);
}

void Payoff::book(std::int64_t gainNs) {
  balanceNs = std::min(balanceNs + gainNs, largestCreditNs);
  if (++attempts <= freeAttempts)
    balanceNs = std::max<std::int64_t>(balanceNs, 0);
  if (balanceNs > 2 * largestDebtNs)
    debts = 0;
  if (balanceNs < -largestDebtNs) {
    debts = std::min(debts + 1, 5U);
    pauseNs = -balanceNs * (2 << debts);
    balanceNs = 0;
  }
}

void Payoff::noteThreaded(std::uint64_t trips, const Effort &effort, std::int64_t wallNs) {
  // A worker's clock runs on while it has no core. The caller's pace bounds what it really did.
  const std::uint64_t callerTrips = trips - effort.workerTrips;
  const std::int64_t callerPs =
      callerTrips != 0 ? picosecondsEach(effort.callerNs, callerTrips) : tripPs;
  const std::int64_t savedNs =
      std::min(effort.workerNs, 2 * nanosecondsFor(effort.workerTrips, callerPs));
  const std::int64_t overheadNs =
      wallNs - effort.callerNs - std::max<std::int64_t>(effort.waitNs - longestStallNs, 0);
  const bool waitedForWork = effort.waitNs > longestStallNs;
  learn(trips, effort.callerNs + (waitedForWork ? effort.workerNs : savedNs));
  pauseNs = 0;
  book(savedNs - overheadNs);

  // A stall is booked already, and must not decide a trial too.
  const std::int64_t sample = picosecondsEach(wallNs, trips);
  threadedTripPs = ++threadedEntries <= trustedEntries || threadedTripPs == 0
                       ? sample
                       : (3 * threadedTripPs + std::min(sample, 4 * threadedTripPs)) / 4;
  if (wallNs < longestTrialEntryNs && ++entriesSinceTrial >= entriesBetweenTrials << wins) {
    entriesSinceTrial = 0;
    trialEntriesLeft = trialEntries;
    trialTripPs = 0;
  }
}

void Payoff::noteFailedAttempt(std::int64_t costNs) {
  pauseNs = 0;
  book(-costNs);
}

void Payoff::notePlain(std::uint64_t trips, std::int64_t ns, std::int64_t entries) {
  pauseNs = std::max<std::int64_t>(pauseNs - ns * entries, 0);
  if (trips < 2)
    return;
  if (trialEntriesLeft != 0 && estimateNs(trips) >= leastWorkNs)
    judgeTrial(trips, ns);
  learn(trips, ns);
}

void Payoff::judgeTrial(std::uint64_t trips, std::int64_t ns) {
  if (trialEntriesLeft-- != trialEntries)
    trialTripPs += picosecondsEach(ns, trips) / (trialEntries - 1);
  if (trialEntriesLeft != 0)
    return;
  if (threadedTripPs < trialTripPs) {
    wins = std::min(wins + 1, 7U);
    losses = 0;
    return;
  }
  wins = 0;
  pauseNs = std::max(pauseNs, std::min(ns, longestTrialEntryNs) * (16 << losses));
  losses = std::min(losses + 1, 8U);
}

} // namespace parloom::threads
