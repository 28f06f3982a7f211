// What could give other bits is refused, and leaves nothing behind.
// RUN: %S/Inputs/planned %t polly %s 2>&1 | FileCheck %s --implicit-check-not='define internal'
// CHECK: define internal {{.*}} @accepted.polly

// RUN: %S/Inputs/planned %t polly %s -ffast-math | not grep -F .polly
// RUN: %S/Inputs/planned %t polly %s -ffp-contract=fast | not grep -F .polly
// RUN: %S/Inputs/planned %t polly %s -frounding-math | not grep -F .polly
// RUN: %S/Inputs/planned %t polly %s -mllvm -polly-ignore-inbounds | not grep -F .polly

#define EACH for (int j = 0; j < n; j++) for (int i = 0; i < n; i++)

double sqrt(double), fmax(double, double);
__attribute__((const)) double of_thread(double);
void complain(void);

NEST accepted(int n, double a[n][n], double b[n][n]) { EACH a[i][j] += b[i][j]; }

NEST sets_errno(int n, double a[n][n], double b[n][n]) { EACH a[i][j] += sqrt(b[i][j]); }
NEST unknown_call(int n, double a[n][n], double b[n][n]) { EACH a[i][j] += of_thread(b[i][j]); }
NEST signed_zeros(int n, double a[n][n], double b[n][n]) { EACH a[i][j] = fmax(a[i][j], b[i][j]); }
NEST folded_product(int n, double a[n][n]) { EACH a[i][j] = i * 0.1 + a[i][j]; }
NEST is_volatile(int n, double a[n][n], volatile double b[n][n]) { EACH a[i][j] += b[i][j]; }
NEST indirect(int n, double a[n][n], double *b, int *at) { EACH a[i][j] += b[at[i]]; }
NEST row_pointers(int n, double **a, double **b) { EACH a[i][j] += b[i][j]; }

NEST error_block(int n, int limit, double a[n][n]) {
  EACH {
    if (i > limit)
      complain();
    a[i][j] += 1;
  }
}

NEST vector_pragma(int n, double a[n][n], double b[n][n]) {
  for (int i = 0; i < n; i++)
#pragma clang loop vectorize(enable)
    for (int j = 0; j < n; j++)
      a[i][j] += b[i][j];
}

#define TEN(x) x x x x x x x x x x
NEST huge(int n, double a[n][n], double b[n][n]) { EACH { TEN(TEN(TEN(a[i][j] *= b[i][j];))) } }
