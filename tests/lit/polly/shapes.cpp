// Polly finds the rows of an array, although the nest was cut out of its function.
// RUN: %S/Inputs/planned %t polly %s | FileCheck %s
// RUN: %S/Inputs/planned %t polly %s -O3 | FileCheck %s
#include <vector>

using std::size_t, std::vector;
extern "C" {

// CHECK-DAG: define internal {{.*}} @flat.polly
NEST flat(int rows, int columns, float *a, const float *b) {
  for (int x = 1; x < columns - 1; x++)
    for (int y = 1; y < rows - 1; y++)
      a[y * columns + x] = b[(y - 1) * columns + x] + b[(y + 1) * columns + x + 1];
}

// CHECK-DAG: define internal {{.*}} @vectors.polly
NEST vectors(size_t n, vector<double> &a, const vector<double> &b) {
  for (size_t j = 0; j < n; j++)
    for (size_t i = 0; i < n; i++)
      a[i * n + j] += b[i * n + j];
}

double first[500][500], second[500][500];

// CHECK-DAG: define internal {{.*}} @fixed.polly
NEST fixed(int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      first[i][j] += second[j][i];
}
}
