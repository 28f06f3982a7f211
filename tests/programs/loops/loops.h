// What the programs for proved loops share. Each runs one function for each line of its test.
#pragma once

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// Keeps each loop in a function of its own name, and its arguments unknown.
#define LOOP __attribute__((noinline))

static inline double *numbers(size_t count) {
  double *values = (double *)malloc(count * sizeof *values);
  for (size_t i = 0; i < count; i++)
    values[i] = (double)(i * 7919 % 1009) / 7 - 60;
  return values;
}

static inline void show(const char *name, const void *bytes, size_t size) {
  unsigned long hash = 0;
  for (size_t i = 0; i < size; i++)
    hash = hash * 31 + ((const unsigned char *)bytes)[i];
  printf("%s %lx\n", name, hash);
}
