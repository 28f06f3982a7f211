// An ordinary serial program: finds the longest Collatz sequence that starts under a limit.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  long limit = argc > 1 ? atol(argv[1]) : 1000000;
  long best = 1;
  int longest = 0;
  for (long start = 1; start < limit; start++) {
    int steps = 0;
    for (long n = start; n != 1; steps++)
      n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    if (steps > longest) {
      longest = steps;
      best = start;
    }
  }
  printf("%ld takes %d steps\n", best, longest);
  return 0;
}
