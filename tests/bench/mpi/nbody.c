// Gravity between all pairs, on an array of structs.
#include "bodies.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Vector place, speed;
} Body;

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const int n = atoi(argv[1]), steps = atoi(argv[2]);
  Body *bodies = calloc(n, sizeof *bodies);
  for (int i = 0; i < n; i++)
    bodies[i].place = startOf(i);

  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) {
      Vector force = {0, 0, 0};
      for (int j = 0; j < n; j++) {
        const double dx = bodies[j].place.x - bodies[i].place.x;
        const double dy = bodies[j].place.y - bodies[i].place.y;
        const double dz = bodies[j].place.z - bodies[i].place.z;
        const double strength = pull(dx, dy, dz);
        force.x += dx * strength;
        force.y += dy * strength;
        force.z += dz * strength;
      }
      bodies[i].speed.x += force.x / 64;
      bodies[i].speed.y += force.y / 64;
      bodies[i].speed.z += force.z / 64;
    }
    for (int i = 0; i < n; i++) {
      bodies[i].place.x += bodies[i].speed.x / 64;
      bodies[i].place.y += bodies[i].speed.y / 64;
      bodies[i].place.z += bodies[i].speed.z / 64;
    }
  }

  double sum = 0;
  for (int i = 0; i < n; i++) {
    sum += bodies[i].place.x;
    sum += bodies[i].place.y;
    sum += bodies[i].place.z;
  }
  printf("%a\n", sum);
  return 0;
}
