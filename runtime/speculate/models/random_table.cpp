// rand and random, which share a table that libc hides. setstate hands it out.
#include "runtime/speculate/models/footprint.h"

#include <cstdlib>

namespace parloom::speculate::models {
namespace {

/// A word for the generator's kind and position, then 31 of state.
struct Table {
  std::int32_t words[32];
};

/// Moves libc to a spare state while it lives, so that its real one may be read and replaced.
class BorrowedTable {
public:
  BorrowedTable() : table(reinterpret_cast<Table *>(setstate(reinterpret_cast<char *>(spare)))) {}
  ~BorrowedTable() { setstate(reinterpret_cast<char *>(table)); }
  BorrowedTable(const BorrowedTable &) = delete;
  BorrowedTable &operator=(const BorrowedTable &) = delete;

  [[nodiscard]] Table *get() const { return table; }

private:
  std::int32_t spare[2] = {};
  Table *table;
};

/// Any other table is a buffer that the program gave to initstate.
Table *libcTable = nullptr;

struct Advance {
  bool used;
  /// False if the stretch began by seeding the generator.
  bool needsStart;
  Table start;
  Table end;
};

Advance advance;

bool checkStart(Action &action, std::span<Action *const> /*all*/) {
  const auto &recorded = payloadOf<Advance>(action);
  const BorrowedTable table;
  return table.get() == libcTable &&
         (!recorded.needsStart || std::memcmp(libcTable, &recorded.start, sizeof(Table)) == 0);
}

void commitEnd(Action &action) { *BorrowedTable().get() = payloadOf<Advance>(action).end; }

constexpr ActionKind advanceKind{"the state of rand differs", checkStart, nullptr, commitEnd};

void endStretch() {
  if (!advance.used)
    return;
  advance.end = *BorrowedTable().get();
  addActionWith(advanceKind, advance);
}

ModelHooks hooks{nullptr, nullptr, [] { advance.used = false; }, endStretch, nullptr};

[[gnu::constructor(101)]] void addHooks() {
  constexpr int kindCount = 5;
  constexpr int defaultKind = 3;
  const BorrowedTable table;
  if (table.get()->words[0] % kindCount == defaultKind)
    libcTable = table.get();
  addModelHooks(hooks);
}

void useGenerator(bool seeds) {
  stopInTail("calls rand in a tail");
  if (advance.used)
    return;
  if (BorrowedTable().get() != libcTable)
    stop("uses a generator that initstate set up");
  advance = {true, !seeds, *BorrowedTable().get(), {}};
}

} // namespace

MODEL(long, random) {
  useGenerator(false);
  noteHiddenState(libcTable, "the state of rand");
  return random();
}
MODEL(int, rand) { return static_cast<int>(modelOfrandom()); }

MODEL(void, srandom, unsigned seed) {
  useGenerator(true);
  noteHiddenState(libcTable, "the state of rand");
  srandom(seed);
}
MODEL_ALIAS(srand, srandom);

MODEL(int, rand_r, unsigned *state) {
  load(*state);
  return rand_r(written(state));
}

} // namespace parloom::speculate::models
