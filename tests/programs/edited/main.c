// usage: app COUNT: two hot loops, and cold code around them.
#include "app.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void greet(long count) { printf("%ld items\n", count); }

__attribute__((noinline)) static unsigned long shuffle_all(long count, unsigned long salt) {
  unsigned long digest = 0;
  for (long item = 0; item < count; item++) // the second loop
    digest = digest * 33 + shuffle(item + salt);
  return digest;
}

int main(int argc, char **argv) {
  long count = atol(argv[1]);
  unsigned long digest = 0;
  greet(count);
  for (long item = 0; item < count; item++) { // the first loop
    unsigned long value = score(item);
    assert(value != 5);
    if (value == 7)
      complain(item);
    digest = digest * 31 + value; // its tail
  }
  report("scores", digest);
  report("shuffles", shuffle_all(count / 8, 11));
}
