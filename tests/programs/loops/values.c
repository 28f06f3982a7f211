// usage: values COUNT LIMIT
#include "loops.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>

int row, column;
double term, last_large = -1;
long large_count;

LOOP long counted(const double *a, int count, int width, double limit) {
  long total = 5;
  unsigned product = 1;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < width; j++)
      if (a[i + j] > limit)
        total -= j, product *= 2 * j + 1;
  return total + product;
}

LOOP int first_least(const double *a, int count) {
  double best = INFINITY;
  int at = -1;
  for (int i = 0; i < count; i++)
    if (a[i] < best)
      best = a[i], at = i;
  return at;
}

LOOP int last_greatest(const double *a, int count, int limit) {
  int best = limit;
  int at = -1;
  for (int i = 0; i < count; i++)
    if ((int)a[i] >= best)
      best = (int)a[i], at = i;
  return at + best;
}

LOOP double in_order(const double *a, int count) {
  double sum = 0.1;
  for (int i = 0; i < count; i++)
    sum += exp(a[i] / 9);
  return sum;
}

LOOP void global_temporaries(double *a, int count, int width, double limit) {
  for (row = 0; row < count; row++)
    for (column = 0; column < width; column++) {
      term = a[row * width + column] / 3;
      a[row * width + column] = term + 1;
      if (term > limit)
        last_large = term + row, large_count++;
    }
}

LOOP void scratch(double *a, double *line, int count, int width) {
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < width; j++)
      line[j] = a[i * width + j] * 3;
    for (int j = 0; j < width; j++)
      a[i * width + j] = line[width - 1 - j] + line[0];
  }
}

LOOP void own_array(double *a, int count) {
  for (int i = 0; i < count; i++) {
    int digits[16] = {0};
    for (int rest = i; rest > 0; rest /= 16)
      digits[rest % 16]++;
    a[i] += digits[i % 16];
  }
}

LOOP double *inductions(double *out, int count) {
  int previous = count - 1;
  long squares = 0;
  for (int i = 0; i < count; previous = i++) {
    squares += 2 * i + 1;
    *out++ = (double)(previous + squares);
  }
  return out;
}

LOOP int packed(double *a, int rows, int width) {
  int next = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < width; j++)
      a[next++] += i - j;
  return next;
}

LOOP void stepping(double *a, int count, int step) {
  for (int i = 0; i < count; i += step)
    a[i] /= 3;
}

LOOP void logarithms(double *a, int count) {
  for (int i = 0; i < count; i++)
    a[i] = log(a[i]);
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const int count = atoi(argv[1]);
  const int limit = atoi(argv[2]);
  const int width = 7 + argc;
  double *a = numbers(count + width);
  double *line = numbers(width);
  a[count / 2] = NAN;
  printf("%d\n", first_least(a, count));
  a[count / 2] = 0;
  printf("%ld %d %a\n", counted(a, count, width, limit), last_greatest(a, count, limit),
         in_order(a, count));
  global_temporaries(a, count / width, width, limit);
  printf("%d %d %a %a %ld\n", row, column, term, last_large, large_count);
  scratch(a, line, count / width, width);
  own_array(a, count);
  printf("%d\n", packed(a, count / width, width));
  stepping(a, count, argc);
  show("line", line, width * sizeof *line);
  show("a", a, count * sizeof *a);
  printf("%td\n", inductions(a, count) - a);
  a[count - count / 8] = limit > 0 ? 0 : -1;
  errno = 0;
  feclearexcept(FE_ALL_EXCEPT);
  logarithms(a, count + 1);
  printf("%d %d\n", errno, fetestexcept(FE_INVALID | FE_DIVBYZERO));
  show("a", a, count * sizeof *a);
  return 0;
}
