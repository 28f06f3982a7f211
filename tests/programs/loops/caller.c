// usage: caller OWN: if OWN is 1, the results go to the table that the callee reads.
#include "loops.h"

enum { count = 4000, width = 100 };

extern double weights[count];
void smooth(double *row, int length, double by);
double weigh(int index, double value);
double follow(int index);
long calls_so_far(void);

// The callee's file knows only the size of its first member.
struct Series {
  int count;
  double values[];
} series = {count, {[count - 1] = 0}};

int main(int argc, char **argv) {
  double *a = calloc((size_t)count * width, sizeof *a);
  double *out = argc > 1 && atoi(argv[1]) == 1 ? weights : numbers(count);
  for (int i = 0; i < count; i++)
    smooth(a + i * width, width, i + 1);
  for (int i = 0; i < count; i++)
    out[i] = weigh(i, a[i]);
  for (int i = 1; i < count; i++)
    series.values[i] = follow(i);
  show("series", series.values, count * sizeof *a);
  show("a", a, count * width * sizeof *a);
  show("out", out, count * sizeof *out);
  printf("%ld\n", calls_so_far());
  return 0;
}
