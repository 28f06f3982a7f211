// A plain parallel loop that allocates, for tests that vary the world around it.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  unsigned long **results = malloc(TRIPS * sizeof *results);
  for (int i = 0; i < TRIPS; i++) {
    results[i] = malloc(sizeof **results);
    *results[i] = work(i);
  }
  for (int i = 0; i < TRIPS; i++) {
    printf("%lx\n", *results[i]);
    free(results[i]);
  }
  free(results);
}
