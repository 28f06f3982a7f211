// Handlers run in the program alone, and what they change is an input of later stretches.
#include "work.h"
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t raised, ticks;

static void on_raise(int signal) {
  raised++;
  write(STDERR_FILENO, "raised\n", 7);
}

static void on_tick(int signal) { ticks = 1; }

int main(int argc, char **argv) {
  int raises = asked(argv, "raises"), dies = asked(argv, "dies");
  signal(SIGUSR1, on_raise);
  signal(SIGALRM, on_tick);
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR2);
  sigprocmask(SIG_BLOCK, &mask, NULL);
  if (asked(argv, "ticks"))
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  for (int i = 0; i < TRIPS; i++) {
    printf("%lx\n", work(i + raised));
    if (raises && i % 25 == 0)
      raise(SIGUSR1);
    if (dies && i == 250)
      raise(SIGTERM);
  }
  sigprocmask(SIG_BLOCK, NULL, &mask);
  printf("%d raised, ticked %d, blocked %d%d\n", raised, ticks, sigismember(&mask, SIGUSR1),
         sigismember(&mask, SIGUSR2));
}
