// Iterations of a fraction of a microsecond, in a loop that is entered again and again.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  unsigned long *from = calloc(n, sizeof *from), *to = calloc(n, sizeof *to), digest = 0;
  for (int sweep = 0; sweep < atoi(argv[2]); sweep++) {
    for (int i = 0; i < n; i++)
      to[i] = churn(from[i] + from[(i + 1) % n] + i, 200);
    unsigned long *spare = from;
    from = to, to = spare;
  }
  for (int i = 0; i < n; i++)
    digest = digest * 31 + from[i];
  printf("%lx\n", digest);
}
