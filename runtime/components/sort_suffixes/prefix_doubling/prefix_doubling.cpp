#include "../doubling.h"

int parloom_prefix_doubling(const unsigned char *text, int64_t length, int64_t *starts) try {
  Doubling doubling{length, starts};
  std::vector<Doubling::Group> scratch;
  for (auto groups = doubling.sortByTwoBytes(text); !groups.empty(); doubling.known *= 2) {
    std::vector<Doubling::Group> unsorted;
    for (const Doubling::Group &group : groups) {
      doubling.sort(group, scratch);
      doubling.split(group, unsorted);
    }
    groups.swap(unsorted);
  }
  return 0;
} catch (const std::bad_alloc &) {
  return -1;
}
