#include "runtime/threads/seats.h"

#include "runtime/common/pages.h"
#include "runtime/common/stacks.h"
#include "runtime/common/workers.h"
#include "runtime/threads/tbb_library.h"
#include "runtime/threads/waiting.h"

#include <algorithm>
#include <bitset>
#include <climits>
#include <cstdlib>
#include <new>
#include <pthread.h>
#include <span>
#include <unistd.h>

namespace parloom::threads {
namespace {

using tbb::global_control;
using tbb::detail::d1::execution_data;

/// Room for TBB's own frames.
constexpr std::size_t stackMargin = std::size_t{1} << 20;
/// A stack size ends in the process id. That tells a later copy of the runtime that TBB's workers
/// are Parloom's, and were not lost in a fork.
constexpr std::size_t processIds = std::size_t{1} << 22;

void (*seatTask)(unsigned seat);
unsigned seatCount;
std::size_t stackSize;
std::size_t limitAtOpening;

using Keys = std::bitset<PTHREAD_KEYS_MAX>;
/// Under which TBB keeps what it knows of a thread.
Keys tbbKeys;

Keys keysWithValues() {
  Keys keys;
  for (pthread_key_t key = 0; key < keys.size(); ++key)
    keys[key] = pthread_getspecific(key) != nullptr;
  return keys;
}

/// task_arena::enqueue would allocate a task each time, and needs libstdc++.
struct Seat final : tbb::detail::d1::task {
  explicit Seat(unsigned seat) : number(seat) {}
  static void operator delete(void *) {} // NOLINT(misc-new-delete-overloads)

  task *execute(execution_data &) override {
    seatTask(number);
    return nullptr;
  }
  task *cancel(execution_data &data) override { return execute(data); }

  unsigned number;
  tbb::task_arena arena{2, 1};
};

alignas(Seat) std::byte storage[maxWorkers * sizeof(Seat)];

std::span<Seat> seats() { return {reinterpret_cast<Seat *>(storage), seatCount}; }

std::size_t chooseStackSize() {
  return roundUp(limitAtOpening + threadLocalBytes() + stackMargin, processIds) + getpid();
}

/// TBB cannot end its threads once it has failed to create one. So try first, with some to spare.
bool hasRoomForThreads() {
  constexpr unsigned spare = 1;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  std::atomic<std::uint32_t> mayEnd = 0;
  const auto idle = [](void *flag) -> void * {
    for (auto &word = *static_cast<std::atomic<std::uint32_t> *>(flag); word == 0;)
      sleepWhile(word, 0);
    return nullptr;
  };
  pthread_t threads[maxWorkers + spare];
  unsigned made = 0;
  while (made < seatCount + spare &&
         pthread_create(&threads[made], &attributes, idle, &mayEnd) == 0)
    ++made;
  mayEnd = 1;
  wakeSleepers(mayEnd);
  for (const pthread_t thread : std::span(threads, made))
    pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return made == seatCount + spare;
}

/// The control lasts as long as TBB, which may be longer than this library.
void raiseLimit(global_control::parameter parameter, std::size_t value) {
  if (global_control::active_value(parameter) >= value &&
      parameter != global_control::thread_stack_size)
    return;
  if (void *memory = std::malloc(sizeof(global_control)))
    new (memory) global_control(parameter, value);
}

void startThreads() {
  raiseLimit(global_control::thread_stack_size, stackSize);
  // TBB counts one thread that is not a worker.
  raiseLimit(global_control::max_allowed_parallelism, seatCount + 1);
  for (unsigned seat = 0; seat < seatCount; ++seat)
    (new (&seats()[seat]) Seat(seat))->arena.initialize(2, 1);
  for (unsigned seat = 0; seat < seatCount; ++seat)
    startSeat(seat);
}

} // namespace

bool openSeats(unsigned count, void (*task)(unsigned seat)) {
  const bool wasLoaded = tbbIsLoaded();
  if (!loadTbb())
    return false;
  // A program that uses TBB keeps its workers, with their limits, stacks and signal masks.
  if (wasLoaded && global_control::active_value(global_control::thread_stack_size) % processIds !=
                       static_cast<std::size_t>(getpid()))
    return false;
  seatCount = count;
  seatTask = task;
  // TBB keeps the first size that it is given.
  if (stackSize == 0) {
    limitAtOpening = stackLimit();
    stackSize = chooseStackSize();
  }
  const Keys before = keysWithValues();
  const bool started = hasRoomForThreads() && survivesTbb(startThreads);
  tbbKeys |= keysWithValues() & ~before;
  return started;
}

bool stacksSuffice() { return stackLimit() <= limitAtOpening; }

void hideThreadFromTbb() {
  for (pthread_key_t key = 0; key < tbbKeys.size(); ++key)
    if (tbbKeys[key])
      pthread_setspecific(key, nullptr);
}

bool introduceThread() {
  return survivesTbb([] { tbb::task_arena().initialize(2, 1); });
}

void startSeat(unsigned seat) { tbb::detail::r1::enqueue(seats()[seat], &seats()[seat].arena); }

void closeSeats() {
  // In order, since a task may start later seats.
  survivesTbb([] {
    for (Seat &seat : seats()) {
      tbb::detail::r1::wait(seat.arena);
      seat.arena.terminate();
    }
  });
}

} // namespace parloom::threads
