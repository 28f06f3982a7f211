// A Markov chain's transitions over 16 steps, by squaring a vector of vectors.
#include "common.h"

#include <vector>

using Matrix = std::vector<std::vector<double>>;

Matrix multiply(const Matrix &a, const Matrix &b) {
  Matrix c(a.size(), std::vector<double>(b[0].size()));
#pragma omp parallel for
  for (size_t i = 0; i < a.size(); i++)
    for (size_t k = 0; k < b.size(); k++)
      for (size_t j = 0; j < b[k].size(); j++)
        c[i][j] += a[i][k] * b[k][j];
  return c;
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  Matrix chain(n, std::vector<double>(n));
  for (auto &row : chain) {
    double total = 0;
    for (double &weight : row)
      total += weight = uniform();
    for (double &weight : row)
      weight /= total;
  }
  for (int squaring = 0; squaring < 4; squaring++)
    chain = multiply(chain, chain);
  for (const auto &row : chain)
    add_to_checksum(row.data(), row.size());
  print_checksum();
}
