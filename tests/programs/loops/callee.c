// With EDIT set to 1 or 2, a function does more than the plan's summary says.
#include <math.h>

double weights[4000];
extern struct Series {
  int count;
  double values[];
} series;
static long calls;

long calls_so_far(void) { return calls; }

void smooth(double *row, int length, double by) {
  for (int round = 0; round < 20; round++)
    for (int j = 1; j < length; j++)
      row[j] = (row[j] + row[j - 1]) / 2 + 1 / by;
#if EDIT == 1
  if (by > 1)
    row[0] += row[-1];
#endif
}

double weigh(int index, double value) {
#if EDIT == 2
  calls = (calls * 3 + index) % 1000003;
#endif
  for (int round = 0; round < 300; round++)
    value = cos(value) + weights[(index + 3999) % 4000];
  return value;
}

double follow(int index) { return weigh(index, series.values[index - 1]); }
