// Blocks of bodies. All ranks gather the places after each step.
#include "bodies.h"
#include "by_hand.h"

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  join();
  const int n = atoi(argv[1]), steps = atoi(argv[2]);
  const int first = firstOf(rank, n), end = firstOf(rank + 1, n);
  int counts[ranks], starts[ranks];
  for (int other = 0; other < ranks; other++) {
    starts[other] = 3 * firstOf(other, n);
    counts[other] = 3 * firstOf(other + 1, n) - starts[other];
  }
  Vector *places = malloc(n * sizeof *places), *speeds = calloc(n, sizeof *speeds);
  for (int i = 0; i < n; i++)
    places[i] = startOf(i);

  for (int t = 0; t < steps; t++) {
    for (int i = first; i < end; i++) {
      Vector force = {0, 0, 0};
      for (int j = 0; j < n; j++) {
        const double dx = places[j].x - places[i].x;
        const double dy = places[j].y - places[i].y;
        const double dz = places[j].z - places[i].z;
        const double strength = pull(dx, dy, dz);
        force.x += dx * strength;
        force.y += dy * strength;
        force.z += dz * strength;
      }
      speeds[i].x += force.x / 64;
      speeds[i].y += force.y / 64;
      speeds[i].z += force.z / 64;
    }
    for (int i = first; i < end; i++) {
      places[i].x += speeds[i].x / 64;
      places[i].y += speeds[i].y / 64;
      places[i].z += speeds[i].z / 64;
    }
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, places, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
  }
  printSum(&places[first].x, 3L * (end - first));
  return MPI_Finalize();
}
