// What the sources of glibc, libstdc++ and the kernel say, and a model might overlook.
#include "work.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sstream>
#include <unistd.h>

static unsigned long *results[TRIPS];

/// At the end of the input, the character keeps its value.
static char lastOf(unsigned long value) {
  std::istringstream text(std::to_string(value));
  char letter = '?';
  for (text >> std::noskipws; text >> letter;)
    ;
  return letter;
}

int main(int /*argc*/, char **argv) {
  std::signal(SIGTERM, [](int) { _exit(7); });
  const int wide = asked(argv, "floods") ? 200000 : 1;
  for (int trip = 0; trip < TRIPS; trip++) {
    results[trip] = new unsigned long(work(trip));
    std::printf("%*d\n", trip > 20 && trip % 16 == 0 ? wide : 1, lastOf(*results[trip]));
  }
  void *volatile large = std::malloc(150 << 20);
  std::printf("%d\n", large != nullptr);
#ifdef DEEP
  void *library = dlopen(argv[1], RTLD_NOW | RTLD_DEEPBIND);
  for (unsigned long *result : results)
    reinterpret_cast<void (*)(void *)>(dlsym(library, "release"))(result);
#endif
}
