// A forked child starts from zero and writes its own file. Other threads are not timed.
// RUN: rm -rf %t && %S/Inputs/probed %t parloom-cc -O1 -pthread %s -o %t/program
// RUN: %S/Inputs/probed %t %t/program && %S/Inputs/counts %t > %t/counts
// RUN: FileCheck %s --implicit-check-not=inThread@ < %t/counts
// RUN: test "$(ls %t/times | wc -l)" = 2
//
// CHECK: processes.c:main@1 entries=1
// CHECK: processes.c:main@3 entries=2
// CHECK: ran processes.c:inThread
#include "Inputs/work.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static void *inThread(void *unused) {
  work();
  return unused;
}

int main(void) {
  work();
  const pid_t child = fork();
  work();
  if (child == 0)
    _exit(0);
  waitpid(child, NULL, 0);
  pthread_t thread;
  pthread_create(&thread, NULL, inThread, NULL);
  return pthread_join(thread, NULL);
}
