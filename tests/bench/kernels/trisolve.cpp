// Forward substitution for many right-hand sides, the columns of a matrix class.
#include "common.h"

#include <vector>

class Matrix {
public:
  Matrix(int rows, int columns) : rows(rows), columns(columns), values(size_t(rows) * columns) {}
  double &operator()(int row, int column) { return values[row * columns + column]; }
  double operator()(int row, int column) const { return values[row * columns + column]; }

  int rows, columns;
  std::vector<double> values;
};

void solve(const Matrix &lower, Matrix &sides) {
#pragma omp parallel for
  for (int side = 0; side < sides.columns; side++)
    for (int i = 0; i < lower.rows; i++) {
      double rest = sides(i, side);
      for (int k = 0; k < i; k++)
        rest -= lower(i, k) * sides(k, side);
      sides(i, side) = rest / lower(i, i);
    }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  Matrix lower(n, n), sides(n, n / 2);
  for (int i = 0; i < n; i++) {
    fill_uniform(&lower(i, 0), i);
    lower(i, i) = n;
  }
  fill_uniform(sides.values.data(), sides.values.size());
  solve(lower, sides);
  add_to_checksum(sides.values.data(), sides.values.size());
  print_checksum();
}
