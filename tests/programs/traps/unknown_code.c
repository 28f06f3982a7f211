// Code that cannot be tracked: assembly, a library call with no model, and a bare system call.
#include "work.h"
#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

unsigned long carried;

int main(int argc, char **argv) {
  int assembly = asked(argv, "assembly"), library = asked(argv, "library");
  int kernel = asked(argv, "kernel");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    if (assembly)
      __asm__ volatile("xaddq %0, %1" : "+r"(h), "+m"(carried));
    if (library)
      h += gmtime(&(time_t){h >> 32})->tm_yday;
    if (kernel && i % 10 == 0)
      syscall(SYS_write, STDERR_FILENO, &h, sizeof h);
    printf("%lx\n", h);
  }
  printf("%lx\n", carried);
}
