// A program that counts its allocations.
#include "threads/fill.h"

#include <cstdlib>

static int allocations;

void *operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}

int main() {
  show(0);
  printf("%d\n", allocations);
}
