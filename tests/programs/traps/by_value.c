// A large argument is copied by the call itself, with no load to track.
#include "work.h"
#include <stdarg.h>
#include <stdio.h>

struct settings {
  unsigned long words[12];
};
struct settings shared[TRIPS + 1];

__attribute__((noinline)) unsigned long named(struct settings s, int i) {
  return work(s.words[7] + i);
}

__attribute__((noinline)) unsigned long unnamed(int i, ...) {
  va_list arguments;
  va_start(arguments, i);
  struct settings s = va_arg(arguments, struct settings);
  va_end(arguments);
  return work(s.words[7] + i);
}

int main(int argc, char **argv) {
  int distance = asked(argv, "chains"), variadic = asked(argv, "variadic");
  for (int i = 0; i < TRIPS; i++)
    shared[i + distance].words[7] = variadic ? unnamed(i, shared[i]) : named(shared[i], i);
  for (int i = 0; i <= TRIPS; i++)
    printf("%lx\n", shared[i].words[7]);
}
