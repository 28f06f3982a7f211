// Another thread answers the loop through atomics. A helper would wait for it in vain.
#include "work.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int question, answer;

static void *respond(void *unused) {
  while (question == 0)
    sched_yield();
  answer = question * 2;
  return unused;
}

int main(int argc, char **argv) {
  int start = asked(argv, "before") ? 0 : asked(argv, "midway") ? 200 : -1;
  pthread_t thread;
  for (int i = 0; i < TRIPS; i++) {
    if (i == start)
      pthread_create(&thread, NULL, respond, NULL);
    if (start >= 0 && i == start + 20) {
      question = i;
      while (answer == 0) {
      }
    }
    printf("%lx\n", work(i + answer));
  }
  return start >= 0 && pthread_join(thread, NULL) != 0;
}
