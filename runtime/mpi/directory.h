// Which ranks hold the current value of each byte. Every rank keeps the same directory, by the
// addresses that the bytes have on rank 0.
#pragma once

#include "runtime/mpi/span_map.h"

#include <vector>

namespace parloom::mpi {

/// By default rank 0 alone: the bytes are at home.
struct Holders {
  /// Wrote the value, and sends it to those that need it.
  int owner = 0;
  /// Ascending, without the owner.
  std::vector<int> copies = {};

  [[nodiscard]] bool include(int rank) const {
    return rank == owner || std::ranges::binary_search(copies, rank);
  }
  [[nodiscard]] bool areOnly(int rank) const { return rank == owner && copies.empty(); }
  [[nodiscard]] Holders with(int rank) const {
    Holders more = *this;
    more.copies.insert(std::ranges::upper_bound(more.copies, rank), rank);
    return more;
  }

  bool operator==(const Holders &) const = default;
  explicit operator Digest() const {
    Digest digest = mix(0, owner);
    for (const int rank : copies)
      digest = mix(digest, rank);
    return digest;
  }
};

using Directory = SpanMap<Holders>;

} // namespace parloom::mpi
