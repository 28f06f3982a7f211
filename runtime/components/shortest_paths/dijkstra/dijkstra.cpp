#include <algorithm>
#include <queue>
#include <vector>

void parloom_dijkstra(int32_t vertices, const int64_t *starts, const int32_t *targets,
                      const int32_t *weights, int32_t source, int64_t *distances) {
  using Entry = std::pair<int64_t, int32_t>;
  std::fill_n(distances, vertices, INT64_MAX);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  heap.emplace(distances[source] = 0, source);
  while (!heap.empty()) {
    const auto [distance, from] = heap.top();
    heap.pop();
    for (int64_t edge = starts[from]; distance == distances[from] && edge < starts[from + 1];
         ++edge)
      if (const int32_t to = targets[edge]; distance + weights[edge] < distances[to])
        heap.emplace(distances[to] = distance + weights[edge], to);
  }
}
