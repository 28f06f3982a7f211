// A generated loop is so short that its caller would run all pieces, in order, before any worker
// woke. A missed dependence would then do no harm. Linked with --wrap=__parloom_loop_run, this file
// makes the first piece of a loop wait until a later one is done, which costs no CPU time.
#include "runtime/threads/loop_abi.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

using parloom::abi::Loop;
using parloom::abi::Piece;

namespace {

using Kernel = decltype(Loop::kernel);

constexpr int heldEntries = 3;
constexpr int napMicroseconds = 200;
constexpr int mostNaps = 100;

struct Watched {
  const Loop *loop;
  Kernel kernel;
  std::atomic<std::uint64_t> trips;
  std::atomic<int> entries;
  std::atomic<bool> isOvertaken;
};

std::array<Watched, 128> watched;
std::atomic_flag isLocked;

void runPiece(Watched &loop, const void *inputs, const Piece *piece) {
  if (piece->begin == 0 && piece->end < loop.trips && loop.entries++ < heldEntries) {
    const int error = errno;
    for (int nap = 0; nap < mostNaps && !loop.isOvertaken; ++nap)
      usleep(napMicroseconds);
    usleep(napMicroseconds);
    errno = error;
  }
  loop.kernel(inputs, piece);
  loop.isOvertaken = true;
}

/// A kernel is not told its loop, so each loop needs a function of its own.
constexpr auto standIns = []<std::size_t... Slot>(std::index_sequence<Slot...>) {
  return std::array<Kernel, sizeof...(Slot)>{
      [](const void *inputs, const Piece *piece) { runPiece(watched[Slot], inputs, piece); }...};
}(std::make_index_sequence<watched.size()>());

void watch(Loop &loop, std::uint64_t trips) {
  while (isLocked.test_and_set())
    usleep(1);
  std::size_t slot = 0;
  while (watched[slot].loop != nullptr && watched[slot].loop != &loop)
    ++slot;
  if (std::exchange(watched[slot].loop, &loop) == nullptr)
    watched[slot].kernel = std::exchange(loop.kernel, standIns[slot]);
  watched[slot].trips = trips;
  watched[slot].isOvertaken = false;
  isLocked.clear();
}

} // namespace

extern "C" {
decltype(__parloom_loop_run) __real___parloom_loop_run;

std::int32_t __wrap___parloom_loop_run(Loop *loop, std::uint64_t trips,
                                       const std::int64_t *parameters, const void *inputs,
                                       void *result) {
  watch(*loop, trips);
  return __real___parloom_loop_run(loop, trips, parameters, inputs, result);
}
}
