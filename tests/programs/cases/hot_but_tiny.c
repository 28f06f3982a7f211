// The hottest loop is parallel, but each entry is far too short to be worth it.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static void mix(unsigned *v, int n, unsigned key) {
  for (int i = 0; i < n; i++)
    v[i] = (v[i] ^ key) * 2654435761u + i;
}

int main(int argc, char **argv) {
  unsigned v[64] = {1};
  for (long t = 0, n = atol(argv[1]); t < n; t++)
    mix(v, 62 + argc, v[t % 64] >> 7);
  printf("%x\n", v[5]);
}
