// The program notices when its output fails, in one of several ways, and says where.
#include "work.h"
#include <errno.h>
#include <stdio.h>

static unsigned long out[TRIPS];

int main(int argc, char **argv) {
  int flushes = asked(argv, "flushes"), checks = asked(argv, "checks"),
      polls = asked(argv, "polls");
  int i;
  for (i = 0; i < TRIPS; i++) {
    out[i] = work(i);
    int printed = printf("%40lx\n", out[i]);
    if (flushes && fflush(stdout) != 0)
      break;
    if (checks && printed < 0)
      break;
    if (polls && ferror(stdout))
      break;
  }
  int error = errno;
  unsigned long digest = 0;
  for (int k = 0; k < TRIPS; k++)
    digest = digest * 31 + out[k];
  fprintf(stderr, "ended at %d, errno %d, error %d, %lx\n", i, error, ferror(stdout), digest);
}
