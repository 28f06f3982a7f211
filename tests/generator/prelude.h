// What every generated program starts with, in C and in C++.
#pragma once

#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <fstream>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>
#define _Thread_local thread_local
#endif

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

static u64 trips, seed, triggers, period;
static jmp_buf escape;

/// About a microsecond per 500 rounds.
static inline u64 churn(u64 x, u64 rounds) {
  for (u64 r = 0; r < rounds; r++)
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9UL + 1;
  return x;
}

static inline u64 mix(u64 x) { return (x + seed) * 0x9e3779b97f4a7c15UL >> 20; }

static inline u64 bits(double value) {
  u64 result;
  memcpy(&result, &value, sizeof result);
  return result;
}

static inline u64 digest(const void *bytes, size_t size) {
  u64 result = 0;
  for (size_t k = 0; k < size; k++)
    result = result * 1099511628211UL + ((const u8 *)bytes)[k];
  return result;
}

static inline int ascending(const void *a, const void *b) {
  return (*(const u32 *)a > *(const u32 *)b) - (*(const u32 *)a < *(const u32 *)b);
}

/// Never true in training.
static inline int triggered(int bit) { return triggers >> bit & 1; }
static inline int late(int bit, u64 value) { return triggered(bit) && mix(value) % period == 0; }

/// The arguments are: about how many milliseconds to run, a seed, which triggers are on, and about
/// how many iterations each hits.
static inline void read_arguments(char **argv, u64 microseconds_per_trip) {
  trips = atol(argv[1]) * 1000 / microseconds_per_trip + 1;
  seed = atol(argv[2]);
  triggers = atol(argv[3]);
  period = trips / atol(argv[4]) + 1;
}
