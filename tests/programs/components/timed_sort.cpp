// Sorts under a timer, and prints what a replaced sort could spoil: errno, and the timer's signals.
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>
#include <vector>

static volatile std::sig_atomic_t ticks;

int main() {
  std::vector<int> numbers(10'000'000);
  for (int &number : numbers)
    number = std::rand();
  std::signal(SIGALRM, [](int) { ticks = ticks + 1; });
  ualarm(500, 500);
  errno = EDOM;
  std::sort(numbers.begin(), numbers.end());
  // Signals that were held off would arrive as one.
  std::printf("%d %d %d\n", errno, static_cast<int>(ticks > 3), numbers[numbers.size() / 3]);
}
