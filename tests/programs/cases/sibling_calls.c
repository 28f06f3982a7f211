// No loop here is parallel, but the two calls and the loop beside them are independent.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

struct chain {
  unsigned long value;
  long length;
};

__attribute__((noinline)) static void follow(struct chain *c) {
  c->value = churn(c->value, c->length);
  printf("chain of %ld ends at %lx\n", c->length, c->value);
}

int main(int argc, char **argv) {
  long n = atol(argv[1]);
  struct chain a = {1, n}, b = {2, n / 2};
  unsigned long c = 3;
  follow(&a);
  follow(&b);
  for (long i = 0; i < n / 200; i++)
    c = churn(c, 100);
  printf("%lx\n", a.value ^ b.value ^ c);
}
