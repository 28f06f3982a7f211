// Loops and calls, direct and indirect, get exact counts and their nearest open parent.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O1 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s --match-full-lines
//
// CHECK:      nesting.c:main#1 entries=1 iterations=3 under=top
// CHECK-NEXT: nesting.c:main#2 entries=3 iterations=15 under=nesting.c:main#1
// CHECK-NEXT: nesting.c:main@1 entries=15 iterations=0 under=nesting.c:main#2
// CHECK-NEXT: nesting.c:work#1 entries=15 iterations=300000 under=nesting.c:main@1
// CHECK-NEXT: ran nesting.c:main
// CHECK-NEXT: ran nesting.c:work
// CHECK-NOT:  {{.+}}
//
// Regions in fb_file lose their probes, and so do whole functions.
// RUN: rm -r %t/times && printf '%%s\n' 'nesting.c:main#2' nesting.c:work > %t/fb_file
// RUN: %S/Inputs/probed %t parloom-cc -O1 %s -o %t/program && %S/Inputs/probed %t %t/program
// RUN: %S/Inputs/counts %t | FileCheck %s --match-full-lines --check-prefix=LATER
//
// LATER:      nesting.c:main#1 entries=1 iterations=3 under=top
// LATER-NEXT: nesting.c:main@1 entries=15 iterations=0 under=nesting.c:main#1
// LATER-NOT:  {{.+}}
//
// Outside training a probed program writes nothing.
// RUN: mkdir %t/empty && cd %t/empty && %t/program && rmdir %t/empty
#include "Inputs/work.h"

void (*volatile step)(void) = work;
volatile int rows = 3, columns = 5;

void neverCalled(void) { work(); }

int main(void) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      step();
  return 0;
}
