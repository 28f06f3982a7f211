// A scratch buffer that grows now and then, or is reallocated on every call.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static unsigned long *scratch;
static size_t capacity;

__attribute__((noinline)) static unsigned long digest(int seed, size_t length, int exact) {
  if (exact || length > capacity)
    scratch = realloc(scratch, (capacity = length) * sizeof *scratch);
  for (size_t k = 0; k < length; k++)
    scratch[k] = churn(seed + k, 200);
  unsigned long h = 0;
  for (size_t k = 0; k < length; k++)
    h = h * 33 + scratch[length - 1 - k];
  return h;
}

int main(int argc, char **argv) {
  int exact = asked(argv, "exact");
  for (int i = 0, n = atoi(argv[1]); i < n; i++)
    printf("%lx\n", digest(i, 1000 + churn(i, 3) % 2000, exact));
}
