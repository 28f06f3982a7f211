// Conjugate gradients on a sparse matrix in compressed rows. The inner products stay serial under
// OpenMP too, since a reduction would change their rounding.
#include "common.h"

struct sparse {
  int rows;
  int *row_start, *column;
  double *value;
};

void multiply(const struct sparse *a, const double *x, double *y) {
#pragma omp parallel for
  for (int row = 0; row < a->rows; row++) {
    double sum = 0;
    for (int k = a->row_start[row]; k < a->row_start[row + 1]; k++)
      sum += a->value[k] * x[a->column[k]];
    y[row] = sum;
  }
}

double inner_product(int n, const double *x, const double *y) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

// On entry x is zero, and the residual is the right-hand side.
void solve(const struct sparse *a, double *residual, double *x) {
  int n = a->rows;
  double *direction = malloc(n * sizeof(double)), *image = malloc(n * sizeof(double));
  memcpy(direction, residual, n * sizeof(double));
  double error = inner_product(n, residual, residual);
  for (int step = 0; step < 1000 && error > 1e-200; step++) {
    multiply(a, direction, image);
    double alpha = error / inner_product(n, direction, image);
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      x[i] += alpha * direction[i];
      residual[i] -= alpha * image[i];
    }
    double previous = error;
    error = inner_product(n, residual, residual);
    double beta = error / previous;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      direction[i] = residual[i] + beta * direction[i];
  }
  free(direction);
  free(image);
}

// The Laplacian of a graph whose nodes are joined to some of their 40 neighbours on each side.
struct sparse make_matrix(int n) {
  enum { reach = 40 };
  size_t most = (size_t)n * (2 * reach + 1);
  struct sparse a = {n, malloc((n + 1) * sizeof(int)), malloc(most * sizeof(int)),
                     malloc(most * sizeof(double))};
  int count = 0;
  for (int row = 0; row < n; row++) {
    int diagonal = a.row_start[row] = count++;
    for (int column = row - reach; column <= row + reach; column++)
      if (column >= 0 && column < n && column != row && (row ^ column) % 7 < 2) {
        a.column[count] = column;
        a.value[count++] = -1;
      }
    a.column[diagonal] = row;
    a.value[diagonal] = count - diagonal - 1 + 1e-4;
  }
  a.row_start[n] = count;
  return a;
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  struct sparse a = make_matrix(n);
  double *side = malloc(n * sizeof(double)), *x = calloc(n, sizeof(double));
  fill_uniform(side, n);
  solve(&a, side, x);
  add_to_checksum(x, n);
  print_checksum();
}
