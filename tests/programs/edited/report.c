#include "app.h"

#include <stdio.h>

unsigned long last_item;
int rounds = 500;

// Training never calls it.
void complain(unsigned long item) { fprintf(stderr, "odd item %lu\n", item); }

void report(const char *what, unsigned long digest) { printf(TITLE " of %s: %lx\n", what, digest); }
