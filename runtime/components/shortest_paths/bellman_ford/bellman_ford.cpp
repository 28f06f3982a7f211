#include <algorithm>
#include <queue>
#include <vector>

void parloom_bellman_ford(int32_t vertices, const int64_t *starts, const int32_t *targets,
                          const int32_t *weights, int32_t source, int64_t *distances) {
  std::fill_n(distances, vertices, INT64_MAX);
  distances[source] = 0;
  std::vector<char> isQueued(vertices);
  for (std::queue<int32_t> queue({source}); !queue.empty(); queue.pop()) {
    const int32_t from = queue.front();
    isQueued[from] = 0;
    for (int64_t edge = starts[from]; edge < starts[from + 1]; ++edge)
      if (const int32_t to = targets[edge]; distances[from] + weights[edge] < distances[to]) {
        distances[to] = distances[from] + weights[edge];
        if (isQueued[to] == 0)
          queue.push(to);
        isQueued[to] = 1;
      }
  }
}
