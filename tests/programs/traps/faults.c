// The program makes pages writable when it first faults on them, or dies of a fault.
#include "work.h"
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

enum { PAGE = 4096, STRIDE = 32 };
static volatile sig_atomic_t faults;

static void unprotect(int signal, siginfo_t *info, void *context) {
  faults++;
  mprotect((void *)((uintptr_t)info->si_addr & -PAGE), PAGE, PROT_READ | PROT_WRITE);
}

int main(int argc, char **argv) {
  size_t size = TRIPS * STRIDE * sizeof(unsigned long);
  unsigned long *out = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (asked(argv, "lazy")) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = unprotect, .sa_flags = SA_SIGINFO},
              NULL);
    mprotect(out, size, PROT_NONE);
  }
  int protects = asked(argv, "protects"), zero_at = asked(argv, "divides") ? 250 : -1;
  for (int i = 0; i < TRIPS; i++) {
    out[i * STRIDE] = work(i) / (i - zero_at);
    printf("%lx\n", out[i * STRIDE]);
    // A helper that is already running still has the page.
    if (protects && i == 200)
      mprotect(out + 224 * STRIDE, PAGE, PROT_READ);
  }
  printf("%d faults\n", faults);
}
