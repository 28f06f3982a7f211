// An inner loop whose trips depend on the data.
#include "sized.h"

static double run(int n) {
  long total = 0;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      const double a = 3.0 * column / n - 2, b = 2.0 * row / n - 1;
      double x = 0, y = 0;
      for (int step = 0; step < 200 && x * x + y * y < 4; step++, total++) {
        const double next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
      }
    }
  return (double)total;
}
