#include "heat.h"

void step(int n, const double *from, double *to) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[i * n + j] = rule(from[i * n + j], from[(i > 0 ? i - 1 : i) * n + j],
                           from[(i < n - 1 ? i + 1 : i) * n + j]);
}
