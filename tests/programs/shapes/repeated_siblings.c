// Each step depends on the last, but its two halves are independent.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

struct half {
  unsigned long value, *history;
};

__attribute__((noinline)) static void advance(struct half *half, unsigned long input) {
  half->value = churn(input, 10000000);
  half->history = malloc(sizeof input);
  *half->history = input;
}

int main(int argc, char **argv) {
  unsigned long state = 1;
  for (int step = 0; step < atoi(argv[1]); step++) {
    struct half low, high;
    advance(&low, state);
    advance(&high, ~state);
    state = low.value ^ high.value;
    printf("%lx %lx\n", *low.history, *high.history);
    free(low.history);
    free(high.history);
  }
}
