// Each kind of access gets its own check, and none gets one that it does not need.
// RUN: %S/Inputs/planned %t run %s | FileCheck %s

#define APART __attribute__((noinline))
struct pair { long items[40]; };
extern const int primes[];
long calls;
void take(struct pair);

// CHECK-LABEL: define {{.*}} @count.tracked(
// CHECK:       @__parloom_add(ptr @calls, i64 8)
// CHECK-NOT:   @__parloom_{{load|store}}(
// CHECK:       ret
APART void count(int i) { calls += primes[i]; }

// CHECK-LABEL: define {{.*}} @pass.tracked(
// CHECK:       @__parloom_read(ptr %0, i64 320)
APART void pass(struct pair *pair) { take(*pair); }

// CHECK-LABEL: define {{.*}} @scale.tracked(
// CHECK-DAG:   @__parloom_private
// CHECK-DAG:   @__parloom_ready({{.*}}, i64 2)
APART void scale(double *row, int n) {
  for (int k = 0; k < n; k++)
    row[k] *= 3;
}

// The lean version carries the last element, and so keeps its maximum free of branches.
// CHECK-LABEL: define {{.*}} @relax.tracked(
// CHECK:       select {{.*}} !unpredictable
APART void relax(int *best, const int *cost, int n) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (int k = 1; k < n; k++) {
    best[k] = k;
    const int reach = best[k - 1] + cost[k];
    best[k] = reach > best[k] ? reach : best[k];
  }
}

// CHECK-LABEL: define {{.*}} @halt.tracked(
// CHECK:       @__parloom_stop(ptr @"parloom.text.runs inline assembly"
APART void halt(void) { __asm__ volatile("pause"); }

void run(struct pair *pair, double *row, int n) {
  for (int i = 0; i < n; i++) {
    count(i);
    pass(pair);
    scale(row, i);
    relax((int *)pair, (int *)row, i);
    halt();
  }
}
