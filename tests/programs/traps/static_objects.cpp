// Local statics and thread-locals are built once, in order, and destroyed in reverse.
#include "work.h"
#include <cstdio>

struct Noisy {
  unsigned long value;
  explicit Noisy(unsigned long value) : value(value) { std::printf("made %lx\n", value); }
  ~Noisy() { std::printf("destroyed %lx\n", value); }
};

template <int> unsigned long first(unsigned long h) {
  static const Noisy kept(h);
  return kept.value;
}

static unsigned long firstInThread(unsigned long h) {
  thread_local const Noisy kept(h);
  return kept.value;
}

int main(int argc, char **argv) {
  const int from = asked(argv, "late") ? 100 : TRIPS;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    if (i >= from)
      h += first<0>(h);
    if (i >= from + 35)
      h += first<1>(h);
    if (i >= from + 70)
      h += firstInThread(h);
    std::printf("%lx\n", h);
  }
}
