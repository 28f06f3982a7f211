#include "../../fork_join.h"
#include "../doubling.h"

#include <atomic>

namespace {

constexpr long parts = 64;

struct Round {
  Doubling &doubling;
  const std::vector<Doubling::Group> &groups;
  bool splits = false;
  std::vector<Doubling::Group> results[parts] = {};
  std::atomic<bool> failed{false};
};

void doPart(void *context, long part) {
  Round &round = *static_cast<Round *>(context);
  round.results[part].clear();
  try {
    for (std::size_t at = round.groups.size() * part / parts;
         at < round.groups.size() * (part + 1) / parts; ++at)
      round.splits ? round.doubling.split(round.groups[at], round.results[part])
                   : round.doubling.sort(round.groups[at], round.results[part]);
  } catch (const std::bad_alloc &) {
    round.failed = true;
  }
}

} // namespace

int parloom_parallel_doubling(const unsigned char *text, int64_t length, int64_t *starts) try {
  Doubling doubling{length, starts};
  for (auto groups = doubling.sortByTwoBytes(text); !groups.empty(); doubling.known *= 2) {
    Round round{doubling, groups};
    forkJoin(parts, doPart, &round);
    round.splits = true;
    forkJoin(parts, doPart, &round);
    if (round.failed)
      return -1;
    groups.clear();
    for (const auto &unsorted : round.results)
      groups.insert(groups.end(), unsorted.begin(), unsorted.end());
  }
  return 0;
} catch (const std::bad_alloc &) {
  return -1;
}
