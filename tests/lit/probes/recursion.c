// A recursion's time counts once, and tail calls still need no stack.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O2 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s
// RUN: awk '$1 == "process" { all = $5 } $1 == "region" { name = $5 } \
// RUN:   $1 == "under" && name ~ /descend@1/ { own += $2 } \
// RUN:   END { exit !(own > 0 && own <= all) }' %t/times/*.times
//
// CHECK: recursion.c:descend@1 entries=200 iterations=0 under=recursion.c:main@1{{$}}
// CHECK: recursion.c:ping@1 entries=20000000
#include "Inputs/work.h"

__attribute__((noinline)) static void descend(int depth) {
  if (depth > 0)
    descend(depth - 1);
  work();
}

volatile long left = 20000000;
__attribute__((noinline)) int pong(void);
__attribute__((noinline)) int ping(void) { return left-- > 0 ? pong() : (int)left + 1; }
__attribute__((noinline)) int pong(void) { return ping(); }

int main(void) {
  descend(200);
  return ping();
}
