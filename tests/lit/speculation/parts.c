// A loop becomes a step, a head with only the listed sites, and a tail that the runtime calls.
// RUN: ENTRY="head = '3-6'\ntail = '2 7-8'" %S/Inputs/planned %t run %s | FileCheck %s

double term(int i);

// CHECK-LABEL: define {{.*}} @run(
// CHECK-DAG:   call i32 @__parloom_reach(
// CHECK-DAG:   call double @term(
// CHECK-DAG:   call void @__parloom_leave(
double run(int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += term(i);
  return sum;
}

// CHECK-LABEL: define {{.*}} @run.step(
// CHECK:       call void @__parloom_stop(ptr @parloom.text.calls,
// CHECK-NOT:   fadd
// CHECK:       call i32 @__parloom_tail(
// CHECK-LABEL: define {{.*}} @run.step.head(
// CHECK-NOT:   {{fadd|call|addrspace}}
// CHECK:       store i32
// CHECK-NOT:   {{fadd|call|addrspace}}
// CHECK-LABEL: define {{.*}} @run.step.tail(
// CHECK:       fadd
