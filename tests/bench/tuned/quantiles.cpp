// The deciles of simulated losses, with an unmodified std::sort.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

int main(int argc, char **argv) {
  std::vector<double> losses(std::atol(argv[argc - 1]));
  std::mt19937_64 random;
  for (double &loss : losses)
    loss = 1e19 / static_cast<double>(random() | 1);
  std::sort(losses.begin(), losses.end());
  for (int decile = 1; decile < 10; ++decile)
    std::printf("%a\n", losses[losses.size() * decile / 10]);
}
