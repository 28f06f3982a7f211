#include "feedback/prediction/memory.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace parloom {
namespace {

constexpr std::size_t smallest = 32 << 10;
constexpr std::size_t largest = 256 << 20;
constexpr std::size_t wordsPerLine = 8;

/// Of the fastest sweep, after one that fills the caches.
template <typename Sweep> double secondsOf(std::size_t bytes, Sweep sweep) {
  const std::size_t repeats = std::max<std::size_t>(1, (4 << 20) / bytes);
  double best = HUGE_VAL;
  for (int round = 0; round < (bytes < (64 << 20) ? 5 : 2); ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t repeat = 0; repeat < repeats; ++repeat)
      sweep();
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best / static_cast<double>(repeats * bytes);
}

} // namespace

std::vector<MemorySpeed> measureMemory() {
  std::vector<std::uint64_t> words(largest / sizeof(std::uint64_t), 1);
  volatile std::uint64_t sink = 0;
  std::vector<MemorySpeed> speeds;
  for (std::size_t bytes = smallest; bytes <= largest; bytes *= 2) {
    const std::size_t count = bytes / sizeof(std::uint64_t);
    const double dense = secondsOf(bytes, [&] {
      std::uint64_t sum = sink;
      for (std::size_t at = 0; at < count; ++at)
        sum += words[at];
      sink = sum;
    });
    // Down the columns of a matrix whose rows are a little over a page.
    const double strided = secondsOf(bytes, [&] {
      constexpr std::size_t row = 67 * wordsPerLine;
      std::uint64_t sum = sink;
      for (std::size_t column = 0; column < row; column += wordsPerLine)
        for (std::size_t at = column; at < count; at += row)
          sum += words[at];
      sink = sum;
    });
    speeds.push_back({static_cast<double>(bytes), dense, strided});
  }
  return speeds;
}

double secondsPerByte(const std::vector<MemorySpeed> &memory, MemoryStream::Pattern pattern,
                      double sweptBytes) {
  const auto speed = pattern == MemoryStream::Pattern::Dense ? &MemorySpeed::denseSecondsPerByte
                                                             : &MemorySpeed::stridedSecondsPerByte;
  const auto above = std::ranges::lower_bound(memory, sweptBytes, {}, &MemorySpeed::bytes);
  if (above == memory.begin() || above == memory.end())
    return (above == memory.begin() ? memory.front() : memory.back()).*speed;
  const MemorySpeed &below = *(above - 1);
  return std::lerp(below.*speed, *above.*speed,
                   std::log(sweptBytes / below.bytes) / std::log(above->bytes / below.bytes));
}

} // namespace parloom
