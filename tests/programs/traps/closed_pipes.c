// Each iteration closes a pipe's only reader, perhaps just after a helper was forked, and writes.
#include "work.h"
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  static int ends[TRIPS][2];
  int closes = asked(argv, "closes");
  signal(SIGPIPE, SIG_IGN);
  for (int i = 0; i < TRIPS; i++)
    pipe(ends[i]);
  for (int i = 0; i < TRIPS; i++) {
    if (closes && close(ends[i][0]) == 0)
      printf("wrote %zd\n", write(ends[i][1], "x", 1));
    printf("%lx\n", work(i));
  }
}
