// throwing WHERE: exceptions that start in a library built without Parloom, or pass through it.
#include "work.h"

#include <cstdio>

extern long cleanups;
unsigned long visit(int i, bool throws, unsigned long (*callback)(int));

#ifdef LIBRARY
long cleanups;

unsigned long visit(int i, bool throws, unsigned long (*callback)(int)) {
  try {
    if (throws)
      throw i;
    return work(callback(i));
  } catch (...) {
    ++cleanups;
    throw;
  }
}
#else
static bool callbackThrows;

static unsigned long triple(int i) {
  if (callbackThrows && i % 7 == 0)
    throw i;
  return 3 * i;
}

int main(int, char **argv) {
  callbackThrows = asked(argv, "callback");
  const bool libraryThrows = asked(argv, "library");
  for (int i = 0; i < TRIPS; i++)
    try {
      std::printf("%lx\n", visit(i, libraryThrows && i % 7 == 0, triple));
    } catch (int thrown) {
      std::printf("caught %d\n", thrown);
    }
  std::printf("%ld\n", cleanups);
}
#endif
