// A lattice of chaotic oscillators, whose values move through a permutation at every step.
#include "common.h"

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

void advance(const std::vector<int> &target, const std::vector<double> &phase,
             std::vector<double> &next) {
#pragma omp parallel for
  for (size_t i = 1; i < phase.size(); i++)
    next[target[i]] = 2.9 * std::sin(phase[i]) + 0.1 * std::cos(phase[i - 1]);
  next[target[0]] = phase[0];
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  std::vector<int> target(n);
  std::iota(target.begin(), target.end(), 0);
  for (int i = n - 1; i > 0; i--)
    std::swap(target[i], target[int(uniform() * (i + 1))]);
  std::vector<double> phase(n), next(n);
  fill_uniform(phase.data(), n);
  for (int step = 0; step < 200; step++) {
    advance(target, phase, next);
    phase.swap(next);
  }
  add_to_checksum(phase.data(), n);
  print_checksum();
}
