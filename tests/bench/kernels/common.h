// What every kernel needs: its size, repeatable inputs, and a checksum of its result's exact bits.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline int size_argument(int argc, char **argv) {
  int size = argc == 2 ? atoi(argv[1]) : 0;
  if (size < 8) {
    fprintf(stderr, "usage: %s SIZE, which is at least 8\n", argv[0]);
    exit(2);
  }
  return size;
}

static unsigned long long random_state = 1, checksum;

// From 0 up to 1.
static inline double uniform(void) {
  random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (double)(random_state >> 11) * 0x1p-53;
}

static inline void fill_uniform(double *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    values[i] = uniform();
}

static inline void add_to_checksum(const double *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    unsigned long long bits;
    memcpy(&bits, &values[i], sizeof bits);
    checksum = ((checksum << 7 | checksum >> 57) ^ bits) * 0x9e3779b97f4a7c15ULL;
  }
}

static inline void print_checksum(void) { printf("%016llx\n", checksum); }
