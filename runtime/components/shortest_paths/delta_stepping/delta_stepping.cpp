#include "../../fork_join.h"

#include <algorithm>
#include <map>
#include <vector>

namespace {

constexpr long parts = 16;
constexpr std::size_t smallestSharedBucket = 2048;

using Entry = std::pair<int64_t, int32_t>;

struct Search {
  const int64_t *starts;
  const int32_t *targets, *weights;
  int64_t *distances;
  std::vector<Entry> bucket = {};
  struct alignas(128) {
    std::vector<Entry> entries;
  } improved[parts] = {};

  void relax(std::size_t first, std::size_t end, std::vector<Entry> &out) const {
    for (std::size_t at = first; at < end; ++at) {
      // The vertices of a bucket lie all over memory.
      if (at + 16 < end) {
        __builtin_prefetch(starts + bucket[at + 16].second);
        __builtin_prefetch(distances + bucket[at + 16].second);
        __builtin_prefetch(targets + starts[bucket[at + 8].second]);
        __builtin_prefetch(weights + starts[bucket[at + 8].second]);
      }
      const auto [distance, from] = bucket[at];
      if (distance != __atomic_load_n(distances + from, __ATOMIC_RELAXED))
        continue;
      for (int64_t edge = starts[from]; edge < starts[from + 1]; ++edge) {
        int64_t *const known = distances + targets[edge];
        const int64_t found = distance + weights[edge];
        for (int64_t old = __atomic_load_n(known, __ATOMIC_RELAXED); found < old;)
          if (__atomic_compare_exchange_n(known, &old, found, true, __ATOMIC_RELAXED,
                                          __ATOMIC_RELAXED)) {
            out.emplace_back(found, targets[edge]);
            break;
          }
      }
    }
  }
};

void relaxPart(void *context, long part) {
  Search &search = *static_cast<Search *>(context);
  search.relax(search.bucket.size() * part / parts, search.bucket.size() * (part + 1) / parts,
               search.improved[part].entries);
}

} // namespace

void parloom_delta_stepping(int32_t vertices, const int64_t *starts, const int32_t *targets,
                            const int32_t *weights, int32_t source, int64_t *distances,
                            long buckets_per_weight) {
  std::fill_n(distances, vertices, INT64_MAX);
  const int64_t edges = starts[vertices] - starts[0], samples = std::min<int64_t>(edges, 1000);
  int64_t sum = 0;
  for (int64_t sample = 0; sample < samples; ++sample)
    sum += weights[starts[0] + edges / samples * sample];
  const int shift =
      63 - __builtin_clzl(1 + sum / std::max<int64_t>(samples * buckets_per_weight, 1));

  Search search{starts, targets, weights, distances};
  std::map<int64_t, std::vector<Entry>> buckets{{0, {{distances[source] = 0, source}}}};
  while (!buckets.empty()) {
    search.bucket = std::move(buckets.begin()->second);
    buckets.erase(buckets.begin());
    if (search.bucket.size() < smallestSharedBucket)
      search.relax(0, search.bucket.size(), search.improved[0].entries);
    else
      forkJoin(parts, relaxPart, &search);
    std::pair<int64_t, std::vector<Entry> *> recent[256] = {};
    for (auto &part : search.improved) {
      for (const Entry &entry : part.entries) {
        auto &[number, bucket] = recent[(entry.first >> shift) % 256];
        if (bucket == nullptr || number != entry.first >> shift)
          bucket = &buckets[number = entry.first >> shift];
        bucket->push_back(entry);
      }
      part.entries.clear();
    }
  }
}
