// Every ninth iteration throws and catches, whether training saw that or not.
#include "work.h"
#include <cstdio>
#include <stdexcept>

int main(int argc, char **argv) {
  const int period = asked(argv, "throws") ? 9 : 9999;
  for (int i = 0; i < TRIPS; i++) {
    const unsigned long h = work(i);
    try {
      if (i % period == period - 1)
        throw std::runtime_error("ninth");
    } catch (const std::exception &error) {
      std::puts(error.what());
    }
    std::printf("%lx\n", h);
  }
}
