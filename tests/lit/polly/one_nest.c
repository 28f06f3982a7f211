// Only the planned nest changes, and its threads are Parloom's.
// RUN: %S/Inputs/planned %t parallel-polly %s -mavx2 > %t.ll 2> %t.err
// RUN: FileCheck %s < %t.ll
// RUN: count 0 < %t.err
// RUN: %S/Inputs/planned %t parallel-polly %s -mavx2 -g > %t.ll
// RUN: opt -passes=verify -disable-output %t.ll 2>&1 | count 0
// RUN: FileCheck %s < %t.ll

// The user's own Polly gets none of Parloom's options: it stays serial.
// RUN: %S/Inputs/planned %t parallel-polly %s -mllvm -polly | FileCheck %s --check-prefix=OWN
// OWN-LABEL: define {{.*}} @unplanned(
// OWN:       polly.rtc.result
// OWN-NOT:   {{call .*@GOMP_loop|call .*@GOMP_parallel_loop}}
// OWN:       call {{.*}} @__parloom_GOMP_loop_runtime_next(

void GOMP_parallel_end(int own);

// CHECK-LABEL: define {{.*}} @planned(
// CHECK:       call {{.*}}@planned.polly
NEST planned(int n, double *a, double *b) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[j * n + i] += b[j * n + i];
}

// CHECK-LABEL: define {{.*}} @unplanned(
// CHECK-NOT:   polly
// CHECK:       call void @GOMP_parallel_end(i32
void unplanned(int n, double *a, double *b) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[j * n + i] += b[j * n + i];
  GOMP_parallel_end(n);
}

// CHECK-LABEL: define internal {{.*}} @planned.polly
// CHECK:       call void @__parloom_GOMP_parallel_loop_runtime_start(
// CHECK:       call void @__parloom_GOMP_parallel_end()
// CHECK-LABEL: define internal {{.*}}_subfn(
// CHECK:       fadd <4 x double>
