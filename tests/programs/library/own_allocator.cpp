// The program counts allocations in its own operator new, which library code calls too.
#include "work.h"
#include <cstdio>
#include <cstdlib>
#include <string>

static long allocated, freed;

[[gnu::noinline]] void *operator new(std::size_t size) {
  allocated++;
  return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void *block) noexcept {
  freed++;
  std::free(block);
}

static char *volatile sink;

int main(int argc, char **argv) {
  const bool strings = asked(argv, "strings");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    sink = new char;
    ::operator delete(sink);
    sink = new char[1 + h % 100];
    delete[] sink;
    if (strings)
      h += std::string(20 + h % 100, 'x').append(h % 200, 'y').capacity();
    std::printf("%lx\n", h);
  }
  std::printf("%ld %ld\n", allocated, freed);
}
