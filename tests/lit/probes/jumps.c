// longjmp ends the regions that it leaves. Regions that are open at exit or _exit keep their counts.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O1 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s --match-full-lines
// RUN: rm -r %t/times && %S/Inputs/probed %t %t/program abruptly
// RUN: %S/Inputs/counts %t | FileCheck %s --match-full-lines
//
// CHECK: jumps.c:main#1 entries=1 iterations=6 under=top
// CHECK: jumps.c:main@2 entries=6 iterations=0 under=jumps.c:main#1
// CHECK: jumps.c:main@3 entries=5 iterations=0 under=jumps.c:main#1
#include "Inputs/work.h"

#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

static jmp_buf back;
static volatile int rounds, abruptly, leaves = 1;

__attribute__((noinline)) static void leave(void) {
  work();
  if (++rounds == 6)
    abruptly ? _exit(0) : exit(0);
  if (leaves)
    longjmp(back, 1);
}

int main(int argc, char **argv) {
  abruptly = argc > 1;
  for (;;) {
    if (setjmp(back) == 0)
      leave();
    work();
  }
}
