// Gravity between all pairs of bodies, with range-for over a vector of structs.
#include "common.h"

#include <cmath>
#include <vector>

struct Body {
  double x, y, z, vx, vy, vz, mass;
};

void accelerate(std::vector<Body> &bodies, double dt) {
#pragma omp parallel for
  for (Body &body : bodies) {
    double ax = 0, ay = 0, az = 0;
    for (const Body &other : bodies) {
      double dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z;
      double squared = dx * dx + dy * dy + dz * dz + 1e-4;
      double pull = other.mass / (squared * std::sqrt(squared));
      ax += pull * dx;
      ay += pull * dy;
      az += pull * dz;
    }
    body.vx += dt * ax;
    body.vy += dt * ay;
    body.vz += dt * az;
  }
}

void move(std::vector<Body> &bodies, double dt) {
  for (Body &body : bodies) {
    body.x += dt * body.vx;
    body.y += dt * body.vy;
    body.z += dt * body.vz;
  }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  std::vector<Body> bodies(n);
  for (Body &body : bodies)
    body = {uniform(), uniform(), uniform(), 0, 0, 0, uniform() / n};
  for (int step = 0; step < 100; step++) {
    accelerate(bodies, 1e-3);
    move(bodies, 1e-3);
  }
  for (const Body &body : bodies) {
    double position[] = {body.x, body.y, body.z};
    add_to_checksum(position, 3);
  }
  print_checksum();
}
