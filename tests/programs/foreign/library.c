#include "library.h"
#include "work.h"
#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <xmmintrin.h>

int flag;
unsigned char table[3 * 4096];
const volatile unsigned char *input;

static unsigned long calls;
static _Thread_local unsigned long callsOfThread;
static int (*volatile say)(const char *) = puts;

static long sizeOfFile(const char *path) {
  struct stat status = {0};
  long call = SYS_newfstatat;
  register long flags __asm__("r10") = 0;
  __asm__ volatile("syscall"
                   : "+a"(call)
                   : "D"(-100L), "S"(path), "d"(&status), "r"(flags)
                   : "rcx", "r11", "memory");
  return status.st_size;
}

static unsigned long indulge(enum Habit habit, int i, long (*callback)(long)) {
  jmp_buf place;
  switch (habit) {
  case NONE:
    break;
  case COUNTS:
    return ++calls;
  case COUNTS_PER_THREAD:
    return ++callsOfThread;
  case RAISES_FLAG:
    *(volatile int *)&flag = 0;
    break;
  case FILLS_TABLE:
    for (size_t at = 0; at < sizeof table; at++)
      ((volatile unsigned char *)table)[at] = 0;
    break;
  case READS_INPUT:
    return input[0];
  case CALLS_BACK:
    return callback(i) + 1;
  case PRINTS:
    return printf("library %d\n", i);
  case PRINTS_THROUGH_POINTER:
    return say("library");
  case ASKS_KERNEL:
    return sizeOfFile("log");
  case JUMPS:
    if (setjmp(place) == 0)
      longjmp(place, 1);
    break;
  case SETS_ERRNO:
    errno = i;
    break;
  case ROUNDS_UP:
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    break;
  case CRASHES:
    return *(volatile int *)0;
  }
  return 0;
}

struct Wide grind(enum Habit habit, int i, unsigned long *result, long (*callback)(long), long a,
                  long b, long c, double scale, long double offset, struct Wide wide) {
  char *volatile scratch = malloc(100 + i);
  memset(scratch, 'a' + i % 26, 99 + i);
  scratch[99 + i] = 0;
  *result = work(strlen(scratch) + a + 2 * b + 3 * c + indulge(habit, i, callback));
  free(scratch);
  wide.parts[i % 5] += (long)(1e17 / scale + offset);
  return wide;
}
