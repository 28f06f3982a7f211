// Maxwell's equations on a Yee grid with an uneven medium. A struct holds the fields.
#include "common.h"

#include <math.h>

struct grid {
  int width, height;
  double *ez, *hx, *hy, *medium;
};

void update_magnetic(struct grid *g) {
#pragma omp parallel for
  for (int y = 0; y < g->height - 1; y++)
    for (int x = 0; x < g->width - 1; x++) {
      int at = y * g->width + x;
      g->hx[at] -= 0.5 * (g->ez[at + g->width] - g->ez[at]);
      g->hy[at] += 0.5 * (g->ez[at + 1] - g->ez[at]);
    }
}

void update_electric(struct grid *g) {
#pragma omp parallel for
  for (int y = 1; y < g->height - 1; y++)
    for (int x = 1; x < g->width - 1; x++) {
      int at = y * g->width + x;
      double curl = (g->hy[at] - g->hy[at - 1]) - (g->hx[at] - g->hx[at - g->width]);
      g->ez[at] += g->medium[at] * curl;
    }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  struct grid g = {.width = n + n / 4, .height = n};
  size_t count = (size_t)g.width * g.height;
  g.ez = malloc(count * sizeof(double));
  g.hx = calloc(count, sizeof(double));
  g.hy = calloc(count, sizeof(double));
  g.medium = malloc(count * sizeof(double));
  fill_uniform(g.ez, count);
  for (size_t at = 0; at < count; at++)
    g.medium[at] = 0.25 + 0.25 * uniform();
  for (int step = 0; step < 2000; step++) {
    update_magnetic(&g);
    update_electric(&g);
    g.ez[g.height / 2 * g.width + g.width / 2] += sin(0.1 * step);
  }
  add_to_checksum(g.ez, count);
  print_checksum();
}
