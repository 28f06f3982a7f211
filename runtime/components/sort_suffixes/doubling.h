// Prefix doubling: suffixes that agree in their first h bytes form a group, which is sorted by the
// group of the suffix h bytes on. Groups of one suffix are done.
#pragma once

#include <algorithm>
#include <new>
#include <vector>

struct Doubling {
  using Group = std::pair<int64_t, int64_t>;

  int64_t length;
  int64_t *starts;
  /// Where each suffix's group begins, and the keys by which the groups were last sorted.
  std::vector<int64_t> ranks = std::vector<int64_t>(length), keys = std::vector<int64_t>(length);
  int64_t known = 2;

  std::vector<Group> sortByTwoBytes(const unsigned char *text) {
    const auto keyOf = [&](int64_t at) {
      return text[at] * 257 + (at + 1 < length ? text[at + 1] + 1 : 0);
    };
    std::vector<int64_t> next(256 * 257 + 1);
    for (int64_t at = 0; at < length; ++at)
      ++next[keyOf(at) + 1];
    for (std::size_t key = 1; key < next.size(); ++key)
      next[key] += next[key - 1];
    for (int64_t at = 0; at < length; ++at) {
      starts[next[keyOf(at)]] = at;
      keys[next[keyOf(at)]++] = keyOf(at);
    }
    std::vector<Group> groups;
    split({0, length}, groups);
    return groups;
  }

  /// Reads only ranks, and writes only the group's own places.
  void sort(Group group, std::vector<Group> &scratch) {
    scratch.clear();
    for (int64_t at = group.first; at < group.second; ++at)
      scratch.emplace_back(starts[at] + known < length ? ranks[starts[at] + known] : -1,
                           starts[at]);
    std::sort(scratch.begin(), scratch.end(),
              [](const Group &left, const Group &right) { return left.first < right.first; });
    for (int64_t at = group.first; at < group.second; ++at) {
      keys[at] = scratch[at - group.first].first;
      starts[at] = scratch[at - group.first].second;
    }
  }

  void split(Group group, std::vector<Group> &unsorted) {
    for (int64_t first = group.first, at = first; first < group.second; first = at) {
      for (; at < group.second && keys[at] == keys[first]; ++at)
        ranks[starts[at]] = first;
      if (at - first > 1)
        unsorted.emplace_back(first, at);
    }
  }
};
