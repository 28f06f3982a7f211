// Two recurrences side by side. Either may have no trips at all.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  unsigned long first = churn(1, atol(argv[1]));
  unsigned long second = churn(2, atol(argv[2]));
  printf("%lx %lx\n", first, second);
}
