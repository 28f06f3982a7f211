// Two loops with no known trip count: a list walk, and a recurrence that runs until it meets 1.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

struct item {
  struct item *next;
  unsigned long value;
};

int main(int argc, char **argv) {
  struct item *items = NULL;
  for (int i = 0; i < atoi(argv[1]); i++) {
    struct item *item = malloc(sizeof *item);
    *item = (struct item){items, i};
    items = item;
  }
  for (struct item *item = items; item; item = item->next)
    item->value = work(item->value);
  for (long n = atol(argv[2]); n != 1; n = n % 2 ? 3 * n + 1 : n / 2)
    printf("%lx\n", work(n));
  for (struct item *item = items; item; item = item->next)
    printf("%lx\n", item->value);
}
