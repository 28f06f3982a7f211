// Writes to a child through a pipe, and half-way waits for it to see the end of its input.
#include "work.h"
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t current;

static void on_broken_pipe(int signal) { _exit(current - 190); }

int main(int argc, char **argv) {
  int ends[2], breaks = asked(argv, "breaks");
  if (asked(argv, "ignores"))
    signal(SIGPIPE, SIG_IGN);
  if (asked(argv, "handles"))
    signal(SIGPIPE, on_broken_pipe);
  pipe(ends);
  FILE *sink = breaks ? fdopen(ends[1], "w") : popen("wc -c", "w");
  int closes_at = asked(argv, "closes") || breaks ? 200 : -1;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(current = i);
    if (sink) {
      fprintf(sink, "%lx\n", h);
      if (fflush(sink) != 0)
        fprintf(stderr, "%d failed\n", i);
    }
    if (i == closes_at && breaks)
      close(ends[0]);
    if (i == closes_at && !breaks) {
      pclose(sink);
      sink = NULL;
    }
    fprintf(stderr, "%d\n", i);
  }
  if (sink && !breaks)
    pclose(sink);
}
