// Two coroutines are inside the same region at once, on stacks from the heap.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

enum { STACK = 1 << 18 };
static ucontext_t contexts[2], caller;
static int switches;

__attribute__((noinline)) void count_up(int self) {
  unsigned long digest = 0;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(2 * i + self);
    digest = digest * 31 + h;
    printf("%d: %lx\n", self, h);
    if (switches && i % 70 == 69)
      swapcontext(&contexts[self], &contexts[!self]);
  }
  printf("%lx\n", digest);
}

int main(int argc, char **argv) {
  switches = asked(argv, "switches");
  for (int self = 0; self < 2; self++) {
    getcontext(&contexts[self]);
    contexts[self].uc_stack = (stack_t){.ss_sp = malloc(STACK), .ss_size = STACK};
    contexts[self].uc_link = self == 0 && switches ? &contexts[1] : &caller;
    makecontext(&contexts[self], (void (*)(void))count_up, 1, self);
  }
  swapcontext(&caller, &contexts[0]);
}
