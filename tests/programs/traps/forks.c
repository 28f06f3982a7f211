// The program forks, runs a command or replaces itself in the middle of the loop.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (asked(argv, "waits"))
    return printf("any child: %d\n", waitpid(-1, NULL, WNOHANG)) < 0;
  int forks = asked(argv, "forks"), runs = asked(argv, "runs"), execs = asked(argv, "execs");
  static unsigned long *kept[TRIPS];
  for (int i = 0; i < TRIPS; i++) {
    kept[i] = malloc(sizeof **kept);
    printf("%lx\n", *kept[i] = work(i));
    if (i != 200)
      continue;
    // The child finishes the loop too, and both flush their copy of the buffer.
    if (forks && fork() != 0)
      while (wait(NULL) > 0)
        puts("reaped one");
    if (runs)
      printf("status %d\n", system("echo from the shell"));
    if (execs)
      execl(argv[0], argv[0], "waits", NULL);
  }
  // The child's changes to blocks from a helper must not reach the parent.
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", ++*kept[i]);
}
