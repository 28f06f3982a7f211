// Probes leave errno alone, and do not come between a multiply and the add that it fuses with.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O2 %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program
// RUN: %S/Inputs/probed %t parloom-cc -O2 -mfma -ffp-contract=fast -S %s -o - | FileCheck %s
//
// CHECK-LABEL: fused:
// CHECK:       __parloom_probe_exit
// CHECK:       vfmadd
// CHECK-LABEL: main:
#include "Inputs/work.h"

#include <errno.h>

double fused(double a, double b, double (*addend)(void)) {
  const double product = a * b;
  return product + addend();
}

int main(void) {
  errno = 1234;
  work();
  return errno != 1234;
}
