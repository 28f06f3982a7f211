// RUN: %S/Inputs/proofs %t %s | FileCheck %s
#include <math.h>

// CHECK:      count: safe
// CHECK-NEXT:   'total' is a reduction
long count(const int *a, int n, int m) {
  long total = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (a[i * m + j] > 0)
        total += a[i * m + j];
  return total;
}

// CHECK-NEXT: nearest: safe
// CHECK-NEXT:   'best' is a reduction
// CHECK-NEXT:   'at' is private, and keeps its last value
int nearest(const double *a, int n) {
  double best = 1e300;
  int at = -1;
  for (int i = 0; i < n; i++)
    if (a[i] < best)
      best = a[i], at = i;
  return at;
}

// A NaN would replace this minimum, and then be replaced in turn.
// CHECK-NEXT: fragile: unsafe [dependence] 'best'
double fragile(const double *a, int n, int m) {
  double best = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      best = best < a[i * m + j] ? best : a[i * m + j];
  return best;
}

// CHECK-NEXT: row_sums: conditional
// CHECK-NEXT:   if it has at most 16777216 iterations
// CHECK-NEXT:   'sum' is computed afterwards, in order
double row_sums(const double *a, int n, int m) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    double row = 1;
    for (int j = 0; j < m; j++)
      row *= a[i * m + j];
    sum += row;
  }
  return sum;
}

// CHECK-NEXT: whole_sum: unsafe [float-sum] 'sum' is a floating-point sum at values.c:[[@LINE+5]]
double whole_sum(const double *a, int n, int m) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      sum += a[i * m + j];
  return sum;
}

// CHECK-NEXT: running: unsafe [dependence] 'total'
void running(int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    a[i] = total += a[i];
}

// CHECK-NEXT: scratch: conditional
// CHECK:        'row[]' is private, and keeps its last values
void scratch(double *a, double *row, int n, int m) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      row[j] = a[i * m + j] * 3;
    for (int j = 0; j < m; j++)
      a[i * m + j] = row[m - 1 - j];
  }
}

// CHECK-NEXT: stale_scratch: unsafe [dependence] 'row[]'
void stale_scratch(double *a, double *row, int n, int m) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      if (a[i * m + j] > 0)
        row[j] = a[i * m + j];
    for (int j = 0; j < m; j++)
      a[i * m + j] = row[m - 1 - j];
  }
}

// CHECK-NEXT: own_array: safe
void own_array(int *a, int n) {
  for (int i = 0; i < n; i++) {
    int counts[16] = {0};
    for (int rest = a[i]; rest > 0; rest /= 16)
      counts[rest % 16]++;
    a[i] = counts[i % 16];
  }
}

// CHECK-NEXT: roots: conditional
// CHECK-NEXT:   if the functions that it calls are linked as they were analyzed
// CHECK-NEXT: end
void roots(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = log(a[i]);
}
