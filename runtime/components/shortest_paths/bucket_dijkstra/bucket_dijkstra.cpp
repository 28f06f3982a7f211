#include <algorithm>
#include <vector>

void parloom_bucket_dijkstra(int32_t vertices, const int64_t *starts, const int32_t *targets,
                             const int32_t *weights, int32_t source, int64_t *distances,
                             int32_t largest_weight) {
  std::fill_n(distances, vertices, INT64_MAX);
  distances[source] = 0;
  std::vector<std::vector<int32_t>> buckets(static_cast<std::size_t>(largest_weight) + 1);
  buckets[0] = {source};
  for (int64_t distance = 0, waiting = 1; waiting > 0; ++distance)
    for (auto &bucket = buckets[distance % buckets.size()]; !bucket.empty(); --waiting) {
      const int32_t from = bucket.back();
      bucket.pop_back();
      for (int64_t edge = starts[from]; distance == distances[from] && edge < starts[from + 1];
           ++edge)
        if (const int32_t to = targets[edge]; distance + weights[edge] < distances[to]) {
          distances[to] = distance + weights[edge];
          buckets[distances[to] % buckets.size()].push_back(to);
          ++waiting;
        }
    }
}
