// A vectorized loop stores only some elements. The others must keep what earlier iterations left.
#include "work.h"
#include <stdio.h>

enum { WIDTH = 4099 };
int marks[WIDTH], keys[WIDTH];

__attribute__((noinline)) void mark(int *restrict to, const int *restrict from, int key,
                                    int value) {
  for (int k = 0; k < WIDTH; k++)
    if (from[k] == key)
      to[k] = value;
}

__attribute__((noinline)) int gather(const int *restrict from, const int *restrict at, int key) {
  int sum = 0;
  for (int k = 0; k < WIDTH; k++)
    if (at[k] == key)
      sum += from[k];
  return sum;
}

int main(int argc, char **argv) {
  int back = asked(argv, "gathers") ? 1 : -1;
  for (int k = 0; k < WIDTH; k++)
    keys[k] = k * 7 % (2 * TRIPS);
  for (int i = 0; i < TRIPS; i++)
    mark(marks, keys, i, work(i + gather(marks, keys, i - back)));
  for (int k = 0; k < WIDTH; k++)
    printf("%x\n", marks[k]);
}
