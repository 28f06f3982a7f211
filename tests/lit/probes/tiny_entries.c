// A probe with many tiny entries lets most of them pass, but counts them all.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O2 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t | FileCheck %s
// RUN: awk '$5 ~ /sum#1/ { few = $3 < $2 / 10 } END { exit !few }' %t/times/*.times
//
// CHECK: tiny_entries.c:main@1 entries=3000000
// CHECK: tiny_entries.c:sum#1 entries=3000000 iterations=21000000
volatile int values[8], length = 7;

__attribute__((noinline)) static int sum(int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += values[i];
  return total;
}

int main(void) {
  int total = 0;
  for (int i = 0; i < 3000000; i++)
    total += sum(length);
  return total;
}
