// The body draws from libc's generators as often as its own result says, so no head can follow.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int draws = asked(argv, "draws"), splits = asked(argv, "splits");
  static char words[8 * TRIPS];
  for (int k = 0; k + 1 < (int)sizeof words; k++)
    words[k] = k % 2 ? ' ' : 'a' + k % 23;
  strtok(words, " ");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    if (draws && h % 3 == 0)
      h += rand() + lrand48();
    if (splits && h % 3 == 0)
      h += *strtok(NULL, " ");
    printf("%lx\n", h);
  }
  printf("%d %ld %s\n", rand(), lrand48(), strtok(NULL, " "));
}
