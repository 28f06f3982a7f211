#include <stdlib.h>

enum { MOST = 40000, DEGREE = 4 };

static int64_t starts[MOST + 1], distances[MOST], expected[MOST];
static int32_t targets[MOST * DEGREE], weights[MOST * DEGREE];

static void solve(int32_t vertices, int32_t source) {
  for (int32_t vertex = 0; vertex < vertices; vertex++)
    expected[vertex] = vertex == source ? 0 : INT64_MAX;
  for (int changed = 1; changed-- > 0;)
    for (int32_t from = 0; from < vertices; from++)
      for (int64_t edge = starts[from]; expected[from] != INT64_MAX && edge < starts[from + 1];
           edge++)
        if (expected[from] + weights[edge] < expected[targets[edge]]) {
          expected[targets[edge]] = expected[from] + weights[edge];
          changed = 1;
        }
}

int main(void) {
  const int32_t largest_weight = 50;
  for (int setting = 0; setting < SETTINGS; setting++)
    for (int32_t vertices = 1; vertices <= MOST; vertices *= 14) {
      const int32_t source = vertices / 2;
      for (int32_t from = 0; from < vertices; from++) {
        starts[from + 1] = starts[from] + (from % 9 == 8 ? 0 : DEGREE);
        for (int64_t edge = starts[from]; edge < starts[from + 1]; edge++) {
          targets[edge] = rand() % vertices;
          // A difference of heights makes weights negative, but no cycle.
          weights[edge] = rand() % (largest_weight + 1) +
                          (weights_MAY_BE_no_negative_cycle ? from % 7 - targets[edge] % 7 : 0);
        }
      }
      solve(vertices, source);
      CALL(setting);
      for (int32_t vertex = 0; vertex < vertices; vertex++)
        if (distances[vertex] != expected[vertex])
          return 1;
    }
  return 0;
}
