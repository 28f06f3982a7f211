// Which ranks hold the current value of each byte. Every rank keeps the same directory, by the
// addresses that the bytes have on rank 0.
#pragma once

#include "runtime/mpi/span_map.h"

namespace parloom::mpi {

/// By default rank 0 alone: the bytes are at home.
struct Holders {
  /// Wrote the value, and sends it to those that need it.
  int owner = 0;
  /// Runs of ranks that have copies, each from its first to before its second. Ascending.
  std::vector<std::pair<int, int>> copies = {};

  [[nodiscard]] bool include(int rank) const {
    return rank == owner || std::ranges::any_of(copies, [rank](const auto &run) {
             return run.first <= rank && rank < run.second;
           });
  }

  [[nodiscard]] bool areOnly(int rank) const { return rank == owner && copies.empty(); }

  /// For a rank that they do not include.
  [[nodiscard]] Holders with(int rank) const {
    Holders more = *this;
    auto &runs = more.copies;
    auto run = runs.emplace(std::ranges::upper_bound(runs, std::pair(rank, rank)), rank, rank + 1);
    if (run != runs.begin() && (run - 1)->second == rank) {
      run = runs.erase(run) - 1;
      ++run->second;
    }
    if (run + 1 != runs.end() && (run + 1)->first == run->second) {
      run->second = (run + 1)->second;
      runs.erase(run + 1);
    }
    return more;
  }

  bool operator==(const Holders &) const = default;
  explicit operator Digest() const {
    Digest digest = mix(0, owner);
    for (const auto &[first, end] : copies)
      digest = mix(mix(digest, first), end);
    return digest;
  }
};

using Directory = SpanMap<Holders>;

} // namespace parloom::mpi
