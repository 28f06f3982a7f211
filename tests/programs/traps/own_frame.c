// The loop's own frame and registers carry state, and so does its caller's frame.
#include "work.h"
#include <stdio.h>

__attribute__((noinline)) unsigned long advance(unsigned long *slot, int i) {
  return *slot = work(*slot + i);
}

__attribute__((noinline)) void run(char **argv, unsigned long *callers, int size) {
  int in_frame = asked(argv, "frame"), in_caller = asked(argv, "caller");
  int in_array = asked(argv, "array"), in_register = asked(argv, "register");
  unsigned long own[TRIPS] = {0}, sized[size], carried = 0;
  memset(sized, 0, sizeof sized);
  for (int i = 0; i < TRIPS; i++) {
    unsigned long *slot = in_caller ? callers : in_array ? sized : &own[in_frame ? 0 : i];
    unsigned long h = advance(slot, i + carried);
    printf("%lx\n", h);
    if (in_register) {
      putchar('.');
      carried = h;
    }
  }
  printf("%lx %lx %lx\n", own[0] ^ own[TRIPS - 1], sized[0], carried);
}

int main(int argc, char **argv) {
  unsigned long value = 0;
  run(argv, &value, argc);
  printf("%lx\n", value);
}
