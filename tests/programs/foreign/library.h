// A shared library that the tests build with plain Clang.
#pragma once

struct Wide {
  long parts[5];
};

enum Habit {
  NONE,
  COUNTS,
  COUNTS_PER_THREAD,
  RAISES_FLAG,
  FILLS_TABLE,
  READS_INPUT,
  CALLS_BACK,
  PRINTS,
  PRINTS_THROUGH_POINTER,
  ASKS_KERNEL,
  JUMPS,
  SETS_ERRNO,
  ROUNDS_UP,
  CRASHES,
};

extern int flag;
extern unsigned char table[3 * 4096];
extern const volatile unsigned char *input;

/// Its arguments fill the registers and spill onto the stack.
struct Wide grind(enum Habit habit, int i, unsigned long *result, long (*callback)(long), long a,
                  long b, long c, double scale, long double offset, struct Wide wide);
