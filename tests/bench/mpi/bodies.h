#pragma once

#include <math.h>

typedef struct {
  double x, y, z;
} Vector;

static inline Vector startOf(int i) {
  return (Vector){i * 37 % 1009 / 10.0, i * 53 % 1013 / 10.0, i * 71 % 1019 / 10.0};
}

static inline double pull(double dx, double dy, double dz) {
  const double squared = dx * dx + dy * dy + dz * dz + 0.01;
  return 1 / (squared * sqrt(squared));
}
