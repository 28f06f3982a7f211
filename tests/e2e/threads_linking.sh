# Every kind of link works, and only a loop that gets threads loads TBB.
. "$(dirname "$0")/threads.bash"

plan_threads {threads/processes.c,bare.c,hot.c}:fill#1 threads/own_{tbb,new}.cpp:_ZL4fillPmml#1
build_both threads/processes.c
prints libtbb env LD_DEBUG=files PARLOOM_WORKERS=2 ./parallel
prints libc.so env LD_DEBUG=files PARLOOM_WORKERS=1 ./parallel
not grep -E 'libtbb|libstdc' "$scratch/said"

for link in -static -static-pie; do
  build_both threads/processes.c $link
  same_result
  threaded 'entries == 0'
done
parloom-cc -O2 -I. -r threads/processes.c -o part.o
parloom-cc -no-pie -nodefaultlibs part.o -lc -o parallel
same_result
threaded 'entries == 1'
echo '#include "threads/fill.h"
unsigned long bare(long rounds) { return digest(1, rounds); }' >bare.c
parloom-cc -O2 -I. -shared -fPIC -nostdlib -Wl,--no-undefined bare.c -o bare.so
grep -q __parloom_loop_begin bare.so

# A library that holds the runtime is unloaded with workers alive, and loaded again.
echo '#include "threads/fill.h"
static int calls;
int hot(void) { return show(++calls), 0; }' >hot.c
"$clang" -O2 -I. -shared -fPIC hot.c -o serial.so
parloom-cc -O2 -I. -shared -fPIC -Wl,--no-undefined hot.c -o parallel.so
"$clang" "$programs/traps/linkage/loader.c" -o serial
cp serial parallel
same_in_shell "\$program \$program.so hot"
threaded 'entries == 1'

# A child that loads it anew must not wait for its parent's workers.
echo '#include <dlfcn.h>
int fork(void), wait(int *);
int main(int argc, char **argv) {
  for (int round = 0; round < 2 && (round == 0 || fork() == 0); round++) {
    void *library = dlopen(argv[1], RTLD_NOW);
    ((int (*)(void))dlsym(library, "hot"))();
    dlclose(library);
  }
  wait(0);
}' | "$clang" -x c - -o serial
cp serial parallel
same_in_shell "\$program \$program.so"

# The loader is busy while a constructor waits for its thread.
echo '#include <pthread.h>
void *hot(void *);
__attribute__((constructor)) void start(void) {
  pthread_t thread;
  pthread_create(&thread, 0, hot, 0);
  pthread_join(thread, 0);
}' >waits.c
"$clang" -O2 -I. -shared -fPIC hot.c waits.c -o waiting_serial.so
parloom-cc -O2 -I. -shared -fPIC hot.c waits.c -o waiting_parallel.so
"$clang" "$programs/traps/linkage/loader.c" -o serial
cp serial parallel
same_in_shell "\$program $PWD/waiting_\${program##*/}.so hot"
threaded 'entries == 1'

# Two libraries share one pool, and one file of statistics.
parloom-cc -O2 -I. -shared -fPIC -Dhot=cold hot.c -o second.so
"$clang" -O2 -I. -shared -fPIC -Dhot=cold hot.c -o plain.so
echo 'int hot(void), cold(void); int main(void) { return hot() + cold(); }' >both.c
"$clang" both.c "$PWD"/{serial,plain}.so -o serial
parloom-cc both.c "$PWD"/{parallel,second}.so -o parallel
same_result
threaded 'entries == 2'

build_both threads/own_tbb.cpp -ltbb
same_result
(($(stats entries) == 1))
build_both threads/own_new.cpp
same_result
(($(stats entries) == 1))
