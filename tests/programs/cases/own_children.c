// The program counts SIGCHLD and waits for any child: it must see its own child alone.
#include "work.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t signals;
static void count(int signal) { signals++; }

int main(int argc, char **argv) {
  int n = atoi(argv[1]), status, reaped = 0;
  signal(SIGCHLD, count);
  for (int i = 0; i < n; i++)
    printf("%lx\n", churn(i, 400000));
  fflush(stdout);
  if (fork() == 0)
    _exit(7);
  while (wait(&status) > 0)
    reaped++;
  printf("%d signals, %d reaped, status %d\n", signals, reaped, WEXITSTATUS(status));
}
