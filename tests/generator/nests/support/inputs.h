// What a loop program draws its inputs from, and prints its results with. The compiler sees none of
// the values. Such a program runs as `program INPUT [NEST]`, or as `program train`.
// Input 0 is the usual case throughout. In any other, each choice is odd now and then.
#pragma once

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
/// Arrays of these may overlap by any number of bytes.
typedef u16 loose16 __attribute__((aligned(1), may_alias));
typedef u32 loose32 __attribute__((aligned(1), may_alias));
typedef u64 loose64 __attribute__((aligned(1), may_alias));

enum kind { INTEGERS, LOOSE, REALS };

/// As shape.h describes them, for the present nest.
extern struct sizes {
  long n, m, s, d;
} sizes;

/// Globals for callees. `tally` is printed after each nest.
extern u64 tally;
extern u8 lookup[512] __attribute__((aligned(8)));
extern long effort;

/// Returns k or k + 1. In training it takes microseconds, which makes the caller's loop hot.
static inline long labour(long k) {
  u64 state = k;
  for (long round = 0; round < effort; round++)
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9UL + 1;
  return k + (state >> 63);
}

/// Returns how often to run the nests.
int read_arguments(int argc, char **argv);
/// Returns whether to run this one.
int begin_nest(const char *name, enum kind kind, long element_size, int is_grid, long reach);
/// Prints a digest of all arrays and indices, and frees them.
void end_nest(void);

long pick(long low, long high);
int odd(void);
void *allocate(long bytes);
/// Bytes that end where an unreadable page begins.
void *before_a_gap(long bytes);
void *aligned(void *pointer);

void *array(void);
int *indices(void);
/// Compressed rows: n + 1 starts, which usually ascend, and a column below n for each entry.
int *row_starts(void);
int *columns(void);
/// n + 4 pointers into the array, usually to rows that are apart.
void *rows(void *array);
/// Leaves few different values, with both zeros, and if odd, NaN.
void add_ties(void *array);
/// If odd, adds values for which libm fails, and changes errno and the rounding mode.
void add_outliers(void *array);

void show(u64 value);
void show_real(double value);
void show_bytes(const void *bytes, long size);
void show_array(const void *array, long count);
void show_errors(void);

#ifdef __cplusplus
}
#endif
