// Ways to copy, replace and end a process that has workers.
#define _GNU_SOURCE
#include "threads/fill.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *showLater(void *mainThread) {
  pthread_join((pthread_t)mainThread, NULL);
  show(5);
  return NULL;
}

static void *digestMany(void *result) {
  for (int entry = 0; entry < 500; entry++)
    *(unsigned long *)result = digest(*(unsigned long *)result, 20);
  return NULL;
}

static void showAtExit(void) { show(9); }

int main(int argc, char **argv) {
  pthread_t threads[4];
  unsigned long results[4] = {1, 2, 3, 4};
  if (!asked(argv, "races"))
    atexit(showAtExit);
  if (asked(argv, "threads")) {
    show(7);
    for (int i = 0; i < 4; i++)
      pthread_create(&threads[i], NULL, digestMany, &results[i]);
    for (int i = 0; i < 4; i++)
      pthread_join(threads[i], NULL), printf("%lx\n", results[i]);
  }
  if (asked(argv, "dlerror"))
    dlopen("./missing.so", RTLD_NOW);
  show(0);
  if (asked(argv, "dlerror"))
    puts(dlerror());
  // Each child is made at about the moment at which a worker goes idle.
  for (int child = 0; child < 6000 && asked(argv, "races"); child++) {
    digest(child, 20);
    usleep(400 + child % 100);
    if (fork() == 0)
      exit(0);
    wait(NULL);
  }
  if (asked(argv, "forks"))
    for (int child = 0; child < 2; child++) {
      if ((child == 0 ? fork() : _Fork()) == 0)
        show(child), exit(0);
      wait(NULL);
      show(2 + child);
    }
  if (asked(argv, "execs"))
    execl("/proc/self/exe", argv[0], NULL);
  if (asked(argv, "leaves")) {
    pthread_create(threads, NULL, showLater, (void *)pthread_self());
    pthread_exit(NULL);
  }
  return 0;
}
