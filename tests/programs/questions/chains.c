// usage: chains COUNT [shared]. No guard can bound a walk along pointers. The chains are apart,
// unless they are all the same one.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  unsigned long value;
};

__attribute__((noinline)) void visit(struct node **chains, long count) {
  for (long i = 0; i < count; i++)
    for (struct node *node = chains[i]; node; node = node->next)
      node->value = work(node->value + i);
}

int main(int argc, char **argv) {
  long count = atol(argv[1]);
  struct node *nodes = calloc(count, sizeof *nodes), **chains = calloc(count, sizeof *chains);
  for (long i = 0; i < count; i++)
    chains[i] = &nodes[asked(argv, "shared") ? 0 : i];
  visit(chains, count);
  unsigned long sum = 0;
  for (long i = 0; i < count; i++)
    sum = sum * 31 + nodes[i].value;
  printf("%lx\n", sum);
}
