// One of each tail: sums, extremes, a histogram, a best-so-far, an append, a running count.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static int histogram[16];
static struct {
  unsigned long score;
  int at;
} best;
static struct {
  unsigned long *items;
  int size, capacity;
} hits;

static void append(unsigned long h) {
  if (hits.size == hits.capacity)
    hits.items = realloc(hits.items, (hits.capacity = 2 * hits.capacity + 1) * sizeof h);
  hits.items[hits.size++] = h;
}

int main(int argc, char **argv) {
  unsigned long sum = 0, least = -1;
  float inexact = 0;
  for (int i = 0, n = atoi(argv[1]); i < n; i++) {
    unsigned long h = work(i);
    sum += h;
    inexact += 1.0f / (h % 1000 + 1);
    if (h < least)
      least = h;
    histogram[h % 16]++;
    if (h > best.score) {
      best.score = h, best.at = i;
      printf("new best at %d\n", i);
    }
    if (h % 500 > hits.size)
      append(h);
  }
  printf("%lx %a %lx %d\n", sum, inexact, least, best.at);
  for (int k = 0; k < 16; k++)
    printf("%d\n", histogram[k]);
  for (int k = 0; k < hits.size; k++)
    printf("%lx\n", hits.items[k]);
}
