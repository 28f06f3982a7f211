// The hot loop calls a function in another file, which calls one in a third.
#include "work.h"
#include <stdio.h>

unsigned long outer(unsigned long x);

int main(void) {
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", outer(i));
}
