// usage: ranges STRIDE GAP: rows are STRIDE apart, and the output is GAP elements past the input.
#include "loops.h"

enum { size = 300 };

LOOP void strided(double *a, int rows, int stride, int width) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < width; j++)
      a[i * stride + j] = a[i * stride + j] * 0.5 + i;
}

LOOP void overlapping(double *out, const double *in, long count) {
  for (long i = count - 1; i >= 0; i--)
    out[i] = in[i] / 3 + 1;
}

LOOP void columns(double *a, int width, int stride) {
  for (int j = 0; j < width; j++)
    for (int i = 1; i < size; i++)
      a[i * stride + j] += a[(i - 1) * stride + j] / 3;
}

LOOP void triangle(double *a, int rows, int stride) {
  for (int i = 0; i < rows; i++)
    for (int j = i + 1; j < rows; j++)
      a[i * stride + j] = a[j * stride + i] / 3 + i;
}

LOOP void wrapping(double *a, unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    a[(unsigned short)(first + i)] += i;
}

struct Bytes {
  long size;
  unsigned char *data;
};

LOOP void own_bound(struct Bytes *bytes) {
  for (long i = 0; i < bytes->size; i++)
    bytes->data[i] /= 2;
}

LOOP void never_loaded(double *a, int count, const double *const *table) {
  for (int i = 0; i < count; i++)
    a[i] += a[i] > 1e100 ? **table : 1;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const int stride = atoi(argv[1]);
  const int gap = atoi(argv[2]);
  const int isApart = abs(gap) >= size * size;
  const size_t all = 4 * size * size;
  double *a = numbers(all);
  double *middle = a + all / 2;
  strided(middle, size, stride, size);
  overlapping(middle + gap, middle, size * size);
  columns(middle, size, stride);
  triangle(middle, size, stride);
  wrapping(a, 5, isApart ? 60000 : 200000);
  const double one = 1;
  const double *table = isApart ? &one : NULL;
  never_loaded(a, (int)all, &table);
  show("a", a, all * sizeof *a);

  struct Bytes *bytes = calloc(1, 1 << 20);
  bytes->size = 1 << 19;
  bytes->data = (unsigned char *)(isApart ? bytes + 1 : bytes);
  // The loop halves its own bound down to nothing, and must stop there.
  if (!isApart)
    bytes->size = 1 << 16;
  own_bound(bytes);
  printf("%ld\n", bytes->size);
  show("bytes", bytes + 1, 1 << 19);
  return 0;
}
