// A product of matrices, which suits threads and Polly alike.
#include <stdio.h>

enum { N = 320 };
static long a[N][N], b[N][N], c[N][N];

__attribute__((noinline)) static void multiply(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++)
        c[i][j] += a[i][k] * b[k][j];
}

int main(void) {
  for (int i = 0; i < N * N; i++)
    a[i / N][i % N] = i % 7, b[i / N][i % N] = i % 11;
  multiply();
  unsigned long sum = 0;
  for (int i = 0; i < N * N; i++)
    sum = sum * 31 + c[i / N][i % N];
  printf("%lx\n", sum);
}
