// In training the scratch is always written before it is read. Later one byte is left over,
// in every other iteration or in all of them.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static unsigned char scratch[9000];

static unsigned long digest(int i, int unfilled) {
  for (int k = 0; k < 9000 - unfilled; k++)
    scratch[k] = i * k + 1;
  unsigned long h = 0;
  for (int k = 0; k < 9000; k++)
    h = h * 33 + scratch[(k * 7) % 9000];
  h = churn(h, 400000);
  scratch[8999] = h;
  return h;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), leak = atoi(argv[2]);
  for (int i = 0; i < n; i++)
    printf("%lx\n", digest(i, leak == 2 || (leak == 1 && i % 2)));
}
