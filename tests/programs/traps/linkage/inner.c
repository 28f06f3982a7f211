#include "work.h"

unsigned long inner(unsigned long x) { return work(x); }
