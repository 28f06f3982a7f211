// Values of unusual types are live across the loop, and bit-fields share their bytes.
#include "work.h"
#include <complex.h>
#include <stdio.h>

typedef unsigned long Lanes __attribute__((vector_size(64)));
struct __attribute__((packed)) {
  unsigned even : 3, odd : 7;
  unsigned long skewed;
} flags[TRIPS / 2];

int main(int argc, char **argv) {
  long double extended = argc;
  unsigned __int128 product = 1;
  double complex turning = 1;
  Lanes lanes = {argc};
  _Bool parity = 0;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    extended = extended / 3 + h;
    product *= h | 1;
    turning *= 0.8 + h % 100 / 100.0 * I;
    lanes = lanes * 3 + (Lanes){h, 1, 2, 3, 4, 5, 6, h >> 9};
    parity ^= h % 2;
    if (i % 2)
      flags[i / 2].odd = h;
    else
      flags[i / 2].even = h, flags[i / 2].skewed = h;
  }
  printf("%La %lx %a %lx %d\n", extended, (unsigned long)(product >> 64), cimag(turning), lanes[7],
         parity);
  fwrite(flags, sizeof flags, 1, stdout);
}
