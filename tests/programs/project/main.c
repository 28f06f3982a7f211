// usage: app COUNT [FILE]: scores independent items, and prints a digest, or writes it to FILE.
#include "score.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  long count = atol(argv[1]);
  unsigned long *scores = calloc(count, sizeof *scores), digest = 0;
  for (long item = 0; item < count; item++) // the hot loop
    scores[item] = score(item);
  for (long item = 0; item < count; item++)
    digest = digest * 31 + scores[item];
  fprintf(argc > 2 ? fopen(argv[2], "w") : stdout, "digest %lx\n", digest);
}
