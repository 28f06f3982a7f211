// An exception ends the regions that it leaves, and no others.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-c++ -O1 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s --match-full-lines
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-c++ -O0 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s --match-full-lines
//
// CHECK: exceptions.cpp:main#1 entries=1 iterations={{[45]}} under=top
// CHECK: exceptions.cpp:main@1 entries=4 iterations=0 under=exceptions.cpp:main#1
// CHECK: exceptions.cpp:main@{{[2-9]}} entries=4 iterations=0 under=exceptions.cpp:main#1
// CHECK: exceptions.cpp:search#1 entries=4 iterations=12 under=exceptions.cpp:main@1
#include "Inputs/work.h"

volatile int rounds = 4, last = 2, limit = 100;

extern "C" __attribute__((noinline)) void check(int i) {
  work();
  if (i == last)
    throw i;
}

extern "C" __attribute__((noinline)) void search() {
  for (int i = 0; i < limit; i++)
    check(i);
}

int main() {
  for (int round = 0; round < rounds; round++) {
    try {
      search();
    } catch (int) {
    }
    work();
  }
}
