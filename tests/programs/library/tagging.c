// On request, the loop changes bytes that only a library call in tagged.c reads.
#include "work.h"
#include <stdio.h>

extern char tag[];
unsigned long tagged(int i);

int main(int argc, char **argv) {
  const int retags = asked(argv, "retags");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = tagged(i);
    printf("%lx\n", h);
    if (retags && h % 20 == 0)
      tag[0] = '1' + h % 9;
  }
}
