// The head draws from libc's generators, a varying number of times, and shuffles in place.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static int deck[16];

static void shuffle(void) {
  for (int k = 0; k < 16; k++) {
    int other = rand() % 16, card = deck[k];
    deck[k] = deck[other];
    deck[other] = card;
  }
}

int main(int argc, char **argv) {
  srand(atoi(argv[1]));
  for (int k = 0; k < 16; k++)
    deck[k] = k;
  for (int i = 0; i < TRIPS; i++) {
    shuffle();
    double x;
    do
      x = drand48();
    while (x < 0.5);
    printf("%lx\n", work(deck[0] * 16 + deck[9] + (long)(x * 1e9)));
  }
  printf("%d %a\n", rand(), drand48());
}
