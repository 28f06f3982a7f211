// Builds a list of blocks of 64 KB, and then rewrites each. The argument is in megabytes.
#include "work.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORDS = 8192 };

struct Block {
  struct Block *next;
  unsigned long words[WORDS];
};

int main(int argc, char **argv) {
  struct Block *first = NULL;
  for (long count = 16 * atol(argv[argc - 1]); count > 0; count--) {
    struct Block *block = malloc(sizeof *block);
    block->next = first;
    for (int at = 0; at < WORDS; at++)
      block->words[at] = count + at;
    first = block;
  }
  double sum = 0;
  for (struct Block *block = first; block != NULL; block = block->next) {
    for (int at = 1; at < WORDS; at++)
      block->words[at] += churn(block->words[at - 1], 12);
    sum += (double)block->words[WORDS - 1];
  }
  return printf("%a\n", sum) < 0;
}
