// Preloaded: pthread_create fails after $THREADS calls.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
  static _Atomic int calls;
  typeof(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
  return calls++ < atoi(getenv("THREADS")) ? real(thread, attributes, run, argument) : EAGAIN;
}

// Otherwise oneTBB would call libc's.
void *dlopen(const char *file, int mode) {
  typeof(dlopen) *real = dlsym(RTLD_NEXT, "dlopen");
  return real(file, mode & ~RTLD_DEEPBIND);
}
