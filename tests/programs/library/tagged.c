// A shared library that calls functions of libc which its executable does not.
#include "work.h"
#include <stdlib.h>

char tag[40];

unsigned long tagged(int i) { return work(i + rand()) + strtol(tag, NULL, 10); }
