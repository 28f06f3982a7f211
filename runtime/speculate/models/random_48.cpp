// The drand48 family. Its hidden state is x in x = a * x + c modulo 2^48. Drawing a number shows
// x, and the step can be undone, so the state can be read without a trace.
#include "runtime/speculate/models/footprint.h"

#include <cstdlib>

namespace parloom::speculate::models {
namespace {

constexpr std::uint64_t multiplier = 0x5DEECE66D;
constexpr std::uint64_t inverseMultiplier = 0xDFE05BCB1365;
constexpr std::uint64_t increment = 0xB;
constexpr std::uint64_t mask = (std::uint64_t{1} << 48) - 1;
static_assert((multiplier * inverseMultiplier & mask) == 1);

std::uint64_t stepFrom(unsigned short start) {
  unsigned short parts[3] = {start, 0, 0};
  jrand48(parts);
  return parts[0] | std::uint64_t{parts[1]} << 16 | std::uint64_t{parts[2]} << 32;
}

/// lcong48 can choose others.
bool hasStandardParameters() {
  return stepFrom(0) == increment && stepFrom(1) == multiplier + increment;
}

void setState(std::uint64_t x) {
  const auto part = [](std::uint64_t value, int index) {
    return static_cast<unsigned short>(value >> (16 * index));
  };
  unsigned short parameters[7] = {
      part(x, 0),          part(x, 1),          part(x, 2), part(multiplier, 0),
      part(multiplier, 1), part(multiplier, 2), increment};
  lcong48(parameters);
}

std::uint64_t currentState() {
  const auto next = static_cast<std::uint64_t>(static_cast<std::int64_t>(drand48() * 0x1p48));
  const std::uint64_t x = (next - increment) * inverseMultiplier & mask;
  setState(x);
  return x;
}

struct Advance {
  bool usesParameters;
  bool usesState;
  /// False if the stretch began by seeding the generator.
  bool needsStart;
  std::uint64_t start;
  std::uint64_t end;
};

Advance advance;

bool checkStart(Action &action, std::span<Action *const> /*all*/) {
  const auto &recorded = payloadOf<Advance>(action);
  return hasStandardParameters() && (!recorded.needsStart || currentState() == recorded.start);
}

void commitEnd(Action &action) {
  if (payloadOf<Advance>(action).usesState)
    setState(payloadOf<Advance>(action).end);
}

constexpr ActionKind advanceKind{"the state of drand48 differs", checkStart, nullptr, commitEnd};

void endStretch() {
  if (!advance.usesParameters)
    return;
  advance.end = currentState();
  addActionWith(advanceKind, advance);
}

ModelHooks hooks{nullptr, nullptr, [] { advance = {}; }, endStretch, nullptr};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

void useParameters() {
  stopInTail("calls drand48 in a tail");
  if (!advance.usesParameters && !hasStandardParameters())
    stop("uses a generator that lcong48 set up");
  advance.usesParameters = true;
}

void useState(bool seeds) {
  useParameters();
  noteHiddenState(&advance, "the state of drand48");
  if (!advance.usesState)
    advance = {true, true, !seeds, currentState(), 0};
}

unsigned short *updated(unsigned short *state) {
  useParameters();
  noteRead(state, 3 * sizeof *state);
  noteWrite(state, 3 * sizeof *state);
  return state;
}

} // namespace

MODEL(double, drand48) {
  useState(false);
  return drand48();
}

MODEL(long, lrand48) {
  useState(false);
  return lrand48();
}

MODEL(long, mrand48) {
  useState(false);
  return mrand48();
}

MODEL(void, srand48, long seed) {
  useState(true);
  srand48(seed);
}

MODEL(double, erand48, unsigned short *state) { return erand48(updated(state)); }
MODEL(long, nrand48, unsigned short *state) { return nrand48(updated(state)); }
MODEL(long, jrand48, unsigned short *state) { return jrand48(updated(state)); }

} // namespace parloom::speculate::models
