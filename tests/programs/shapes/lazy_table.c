// The first trip fills a table that all the others read.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static unsigned long *table;

__attribute__((noinline)) static unsigned long weigh(int key) {
  if (table == NULL) {
    table = malloc(64 * sizeof *table);
    for (int at = 0; at < 64; at++)
      table[at] = churn(at + key, 200);
  }
  return work(table[key % 64] + key);
}

int main(int argc, char **argv) {
  for (int key = argc, last = atoi(argv[1]); key < last; key++)
    printf("%lx\n", weigh(key));
}
