# Atomics are ordinary accesses until the program starts a thread. Then it runs serially.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/user_threads.c" '' -pthread
reported '.other_threads | not'
same_result
helpers_worked
same_result midway
helpers_worked
same_result before
ran_serially

# Training cannot see the work of another thread, and says so.
cat >elsewhere.c <<'END'
#include <pthread.h>
static void *count(void *sum) {
  for (long step = 0; step < 10000000; step++)
    *(volatile long *)sum += step;
  return 0;
}
int main(void) {
  pthread_t thread;
  long sum = 0;
  return pthread_create(&thread, 0, count, &sum) || pthread_join(thread, 0);
}
END
parallelize elsewhere.c '' -pthread
said 'works on threads of its own'
