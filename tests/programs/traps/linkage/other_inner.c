// Takes the place of inner.c, and keeps state.
#include "work.h"

unsigned long inner(unsigned long x) {
  static unsigned long last;
  return last = work(x + last);
}
