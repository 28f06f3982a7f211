// Each of these programs takes a size, and prints a checksum.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double run(int n);

static inline unsigned scatter(unsigned value) { return (value * 2654435761U) >> 16; }

int main(int argc, char **argv) { return printf("%a\n", run(atoi(argv[argc - 1]))) < 0; }
