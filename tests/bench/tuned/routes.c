// Mean distances from a few towns, in a random network.
#include "parloom_dijkstra.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEGREE = 6, SOURCES = 6 };

int main(int argc, char **argv) {
  const int32_t towns = atoi(argv[argc - 1]);
  int64_t *starts = calloc(towns + 1, sizeof *starts),
          *distances = malloc(towns * sizeof *distances);
  int32_t *targets = malloc(sizeof *targets * towns * DEGREE),
          *lengths = malloc(sizeof *lengths * towns * DEGREE);
  unsigned long state = 1;
  for (int64_t edge = 0; edge < (int64_t)towns * DEGREE; edge++) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    targets[edge] = (int32_t)((state >> 33) % towns);
    lengths[edge] = (int32_t)(1 + (state >> 20) % 1000);
    starts[edge / DEGREE + 1] = edge + 1;
  }
  for (int32_t source = 0; source < SOURCES; source++) {
    parloom_dijkstra(towns, starts, targets, lengths, source, distances);
    int64_t sum = 0;
    for (int32_t town = 0; town < towns; town++)
      sum += distances[town] == INT64_MAX ? 0 : distances[town];
    printf("%f\n", (double)sum / towns);
  }
  return 0;
}
