// A table that helpers read is replaced, so that their records name memory that is now unmapped.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

// Above the highest threshold at which glibc turns to mmap.
enum { SIZE = 40 << 20 };
unsigned char *table;

int main(int argc, char **argv) {
  int replaces = asked(argv, "replaces"), grows = asked(argv, "grows");
  table = calloc(SIZE, 1);
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(table[i * 4096] + table[0] + i);
    printf("%lx\n", h);
    if (replaces && h % 16 == 0) {
      unsigned char *fresh = calloc(SIZE + i * 4096, 1);
      fresh[0] = h >> 8;
      free(table);
      table = fresh;
    }
    if (grows && h % 16 == 0) {
      table = realloc(table, SIZE + i * (1L << 20));
      table[0] = h >> 8;
    }
  }
  free(table);
}
