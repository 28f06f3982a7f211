// The slots are all different in training. Later they repeat now and then, or always.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]), slots = atoi(argv[2]);
  int *slot = malloc(n * sizeof *slot);
  unsigned long *value = calloc(slots, sizeof *value);
  for (int i = 0; i < n; i++)
    slot[i] = (i * 7L) % slots;
  for (int i = 0; i < n; i++)
    value[slot[i]] = churn(value[slot[i]] + i, 400000);
  for (int s = 0; s < slots; s++)
    printf("%lx\n", value[s]);
}
