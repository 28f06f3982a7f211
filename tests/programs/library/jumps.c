// Errors by longjmp, to a callee's handler or to one in the loop's own function; and a locked
// stream.
#include "work.h"

#include <setjmp.h>
#include <stdio.h>

static jmp_buf handler;
static double total;

__attribute__((noinline)) static unsigned long checked(int trip, int badTrip) {
  if (trip == badTrip)
    longjmp(handler, 1);
  return work(trip);
}

__attribute__((noinline)) static unsigned long guarded(int trip, int badTrip) {
  if (setjmp(handler) != 0)
    return 0;
  const unsigned long result = checked(trip, badTrip);
  total += 1.0 / (double)(result | 1);
  return result;
}

int main(int argc, char **argv) {
  static jmp_buf own;
  static int trip, jumps;
  const int badTrip = asked(argv, "fails") ? 200 : -argc, keepsPlace = asked(argv, "returns");
  for (trip = 0; trip < TRIPS; trip++) {
    if (keepsPlace && trip == TRIPS - 20 && setjmp(own) != 0)
      puts("back");
    flockfile(stdout);
    printf("%lx\n", guarded(trip, badTrip));
    funlockfile(stdout);
  }
  printf("%a\n", total);
  if (keepsPlace && jumps++ == 0)
    longjmp(own, 1);
}
