// Drives the threads runtime through hand-written tables, as generated code would.
#include "runtime/threads/loop_abi.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

using namespace parloom::abi;

#define CHECK(condition)                                                                           \
  if (!(condition))                                                                                \
  std::printf("line %d: %s\n", __LINE__, #condition), std::exit(1)

extern "C" {
void __parloom_GOMP_parallel_loop_runtime_start(void (*)(void *), void *, unsigned, long, long,
                                                long);
bool __parloom_GOMP_loop_runtime_next(long *, long *);
void __parloom_GOMP_loop_end_nowait();
void __parloom_GOMP_parallel_end();
}

namespace {

constexpr std::uint64_t mostTrips = 100'003;
unsigned char visits[mostTrips];
std::uint64_t scratch[3];
std::uint64_t stepsPerTrip;

std::uint64_t churn(std::uint64_t value) {
  for (std::uint64_t step = 0; step < stepsPerTrip; ++step)
    value = (value ^ value >> 29) * 0x9e3779b97f4a7c15;
  return value;
}

struct Result {
  std::uint64_t begin, end, hash;
};

void kernel(const void *, const Piece *piece) {
  CHECK(piece->begin < piece->end && piece->shifts[0] % 64 == 0);
  auto *own = reinterpret_cast<volatile std::uint64_t *>(reinterpret_cast<std::uintptr_t>(scratch) +
                                                         piece->shifts[0]);
  for (std::uint64_t i = piece->begin; i < piece->end; ++i) {
    own[2] = i;
    const std::uint64_t value = churn(i);
    static_cast<std::uint64_t *>(piece->log)[i] = value + own[2];
    ++visits[i];
    if (i % 1000 == 7)
      errno = static_cast<int>(i);
  }
  *static_cast<Result *>(piece->result) = {piece->begin, piece->end, 0};
}

void merge(void *earlier, const void *later) {
  CHECK(static_cast<Result *>(earlier)->end == static_cast<const Result *>(later)->begin);
  static_cast<Result *>(earlier)->end = static_cast<const Result *>(later)->end;
}

void replay(const void *, const void *log, std::uint64_t trips, void *result) {
  std::uint64_t &hash = static_cast<Result *>(result)->hash;
  for (std::uint64_t i = 0; i < trips; ++i)
    hash = hash * 31 + static_cast<const std::uint64_t *>(log)[i];
}

const Term terms[] = {
    {Term::Iteration, 0, 0}, {Term::Parameter, 0, 0}, {Term::Constant, sizeof scratch, 0}};
const LoopAccess accesses[] = {{1, 2}};
const Condition conditions[] = {{Condition::Holds, 1, 0}, {Condition::Holds, 2, 0}};
const std::uint64_t privates[] = {0};

constexpr std::uint64_t only(Way way) { return 1 << static_cast<int>(way); }

Loop loop{0,
          "a \"loop\"",
          only(Way::Threads),
          1'000'000,
          1000,
          nullptr,
          kernel,
          merge,
          replay,
          sizeof(Result),
          8,
          3,
          {terms, 3},
          {accesses, 1},
          {conditions, 2},
          {privates, 1},
          {}};

Way begin(Loop &entered) {
  if (entered.skips <= 0)
    return static_cast<Way>(__parloom_loop_begin(&entered));
  --entered.skips;
  return Way::Unwatched;
}

/// Returns whether the entry ran on the pool.
bool enter(std::uint64_t trips, std::uint64_t steps, bool isSafe = true) {
  stepsPerTrip = steps;
  const std::int64_t parameters[] = {reinterpret_cast<std::int64_t>(scratch), 1, isSafe};
  Result result{};
  errno = -5;
  const Way way = begin(loop);
  const bool ran =
      way == Way::Threads && __parloom_loop_run(&loop, trips, parameters, nullptr, &result);
  std::uint64_t hash = 0;
  for (std::uint64_t i = 0; i < trips && !ran; ++i)
    *static_cast<volatile std::uint64_t *>(scratch) = churn(i);
  if (way != Way::Unwatched)
    __parloom_loop_end(&loop);
  CHECK(errno == (ran && trips > 7 ? static_cast<int>((trips - 8) / 1000 * 1000 + 7) : -5));
  if (!ran)
    return false;
  for (std::uint64_t i = 0; i < trips; ++i) {
    hash = hash * 31 + churn(i) + i;
    CHECK(visits[i]-- == 1);
  }
  CHECK(result.begin == 0 && result.end == trips && result.hash == hash && scratch[2] == trips - 1);
  return true;
}

long step;

void pollyBody(void *) {
  for (long first = 0, end = 0; __parloom_GOMP_loop_runtime_next(&first, &end);)
    for (long i = first; i < end; i += step)
      visits[i + 50] += churn(i) != 1;
  __parloom_GOMP_loop_end_nowait();
}

void enterPollyNest(long first, long end, long stride) {
  static Loop nest = [] {
    Loop table{};
    table.name = "nest";
    table.ways = only(Way::Polly) | only(Way::ParallelPolly);
    return table;
  }();
  step = stride;
  stepsPerTrip = 200;
  errno = -5;
  const Way way = begin(nest);
  std::printf("%d", static_cast<int>(way));
  if (way == Way::ParallelPolly) {
    __parloom_GOMP_parallel_loop_runtime_start(pollyBody, nullptr, 0, first, end, step);
    pollyBody(nullptr);
    __parloom_GOMP_parallel_end();
    for (long i = first; i < end; i += step)
      --visits[i + 50];
    for (const unsigned char count : visits)
      CHECK(count == 0);
  }
  if (way != Way::Unwatched)
    __parloom_loop_end(&nest);
  CHECK(errno == -5);
}

} // namespace

int main(int, char **argv) {
  const auto asked = [argv](const char *name) { return std::strcmp(argv[1], name) == 0; };
  if (asked("sizes"))
    for (const std::uint64_t trips : {0, 1, 2, 3, 127, 513, 8193, 100'003})
      std::printf("%d", enter(trips, 10'000'000 / (trips + 1)));
  if (asked("many"))
    for (std::uint64_t entry = 0; entry < 3000; ++entry)
      enter(entry * 7919 % 2500, 10);
  if (asked("unsafe"))
    for (int entry = 0; entry < 50'000; ++entry)
      CHECK(!enter(10, 500, false));
  if (asked("shrinks")) {
    for (int entry = 0; entry < 100'000; ++entry)
      enter(4, 1);
    int threaded = 0;
    for (int entry = 0; entry < 5000 && threaded == 0; ++entry)
      threaded += enter(4, 20'000);
    CHECK(threaded != 0);
  }
  if (asked("polly"))
    for (const long end : {-50, -49, -43, 1000, 100'003 - 50})
      enterPollyNest(-50, end, end == 1000 ? 1 : 3);
  std::puts("");
}
