// The append throws when the list is full. No later iteration may show.
#include "work.h"
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

static std::vector<unsigned long> kept, seen(TRIPS);

struct Announcer {
  int iteration;
  ~Announcer() { std::printf("leaving %d\n", iteration); }
};

static void keep(unsigned long h, std::size_t capacity) {
  if (kept.size() == capacity)
    throw std::length_error("no room for " + std::to_string(h));
  kept.push_back(h);
}

int main(int argc, char **argv) {
  const std::size_t capacity = std::stoul(argv[1]);
  try {
    for (int i = 0; i < TRIPS; i++) {
      const Announcer announcer{i};
      seen[i] = work(i);
      keep(seen[i], capacity);
    }
  } catch (const std::exception &error) {
    std::puts(error.what());
  }
  for (const auto *list : {&kept, &seen})
    for (unsigned long h : *list)
      std::printf("%lx\n", h);
}
