// RUN: %S/Inputs/proofs %t %s | FileCheck %s

// CHECK:      scale: safe
// CHECK-NEXT: rows: safe
void scale(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void rows(double *a, long n, long m) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      a[i * m + j] += 1;
}

// CHECK-NEXT: strided: conditional
// CHECK-NEXT:   if stride >= width
void strided(double *a, int n, int stride, int width) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < width; j++)
      a[i * stride + j] += 1;
}

// CHECK-NEXT: stepped: conditional
// CHECK-NEXT:   if step != 0
void stepped(double *a, long n, long step) {
  for (long i = 0; i < n; i++)
    a[i * step] += 1;
}

// CHECK-NEXT: add: conditional
// CHECK-NEXT:   if 'out[]' and 'in[]' do not overlap
// CHECK-NEXT: add_restricted: safe
void add(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}

void add_restricted(double *restrict out, const double *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}

// CHECK-NEXT: through_struct: conditional
// CHECK-NEXT:   if 'v->data[]' and 'v->data' do not overlap
// CHECK-NEXT:   if 'v->data[]' and 'v->size' do not overlap
struct Bytes { long size; char *data; };
void through_struct(struct Bytes *v) {
  for (long i = 0; i < v->size; i++)
    v->data[i] ^= 1;
}

// CHECK-NEXT: scatter: conditional
// CHECK-NEXT:   if 'place[]' has no repeats
void scatter(double *out, const int *place, int n) {
  for (int i = 0; i < n; i++)
    out[place[i]] = i;
}

// CHECK-NEXT: sweep: unsafe [dependence] 'a[]' is written at ranges.c:[[@LINE+4]] and read at ranges.c:[[@LINE+4]]
void sweep(double *a, long n) {
  for (long i = 1; i < n; i++)
    for (long j = 0; j < n; j++)
      a[i * n + j] += a[(i - 1) * n + j];
}

// CHECK-NEXT: steps: unsafe [dependence] 'a[]' is written at ranges.c:[[@LINE+4]]
void steps(double *a, int n, int count) {
  for (int step = 0; step < count; step++)
    for (int i = 0; i < n; i++)
      a[i] = a[i] * a[i] + step;
}

// CHECK-NEXT: butterfly: unsafe [undecided] 'a[]' is written at ranges.c:[[@LINE+3]]
void butterfly(double *a, long n, long bit) {
  for (long i = 0; i < n; i++)
    a[i ^ bit] += 1;
}

// CHECK-NEXT: search: unsafe [early-exit] it may leave early at ranges.c:[[@LINE+3]]
void search(double *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] < 0) break;
    a[i] += 1;
  }
}

// CHECK-NEXT: report: unsafe [unknown-call] it reaches show from ranges.c:[[@LINE+4]], whose effects are not known
void show(double);
void report(double *a, int n) {
  for (int i = 0; i < n; i++)
    show(a[i]);
}

// CHECK-NEXT: device: unsafe [side-effect]
// CHECK-NEXT: end
void device(volatile int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
