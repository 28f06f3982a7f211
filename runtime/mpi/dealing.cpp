#include "runtime/mpi/dealing.h"

#include <algorithm>

namespace parloom::mpi {

std::vector<Chunk> deal(Range iterations, const Dealing &dealing, int ranks, int theOneRank) {
  std::vector<Chunk> chunks;
  if (dealing.way == Dealing::Way::Cyclically) {
    for (long first = iterations.first; first <= iterations.last;) {
      const long turn = parloom_floor(first, dealing.turn);
      const long last = std::min(iterations.last, (turn + 1) * dealing.turn - 1);
      chunks.push_back(
          {static_cast<int>(turn - parloom_floor(turn, ranks) * ranks), {first, last}});
      first = last + 1;
    }
    return chunks;
  }
  const auto startOf = [&](int rank) {
    if (dealing.way == Dealing::Way::ToOneRank)
      return rank <= theOneRank ? iterations.first : iterations.last + 1;
    if (rank == 0 || rank == ranks)
      return rank == 0 ? iterations.first : iterations.last + 1;
    return dealing.pattern.first + (dealing.pattern.size() * rank + ranks - 1) / ranks;
  };
  chunks.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank)
    chunks.push_back({rank,
                      {std::max(iterations.first, startOf(rank)),
                       std::min(iterations.last, startOf(rank + 1) - 1)}});
  return chunks;
}

std::vector<long> Step::facts() const {
  std::vector<long> all(phase.facts);
  phase.describe(variables, all.data());
  return all;
}

double Step::operations(Range iterations) const {
  const long samples = std::min(iterations.size(), 8L);
  double sum = 0;
  for (long sample = 0; sample < samples; ++sample)
    sum += phase.operations(variables, iterations.first +
                                           iterations.size() * (2 * sample + 1) / (2 * samples));
  return samples == 0 ? 0
                      : sum * static_cast<double>(iterations.size()) / static_cast<double>(samples);
}

} // namespace parloom::mpi
