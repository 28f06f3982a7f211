// Each iteration reads the clock, and no reading may be earlier than the one before.
#include "work.h"
#include <stdio.h>
#include <time.h>

int main(void) {
  static long stamps[TRIPS];
  for (int i = 0; i < TRIPS; i++) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    stamps[i] = now.tv_sec * 1000000000 + now.tv_nsec;
    printf("%lx\n", work(i));
  }
  for (int i = 1; i < TRIPS; i++)
    if (stamps[i] < stamps[i - 1])
      printf("time went back at %d\n", i);
}
