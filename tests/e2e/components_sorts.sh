# Unmodified sorts are replaced only where every byte of the result stays the same.
. "$(dirname "$0")/common.bash"

cp "$programs/components/sorts.cpp" .
printf '[platform]\ncores = 2\n' >parloom.toml
"$clangxx" -O2 sorts.cpp -o serial
prints 'sorts.cpp:[0-9]+: left out qsort: its comparator may have side effects' \
  parloom tune --budget 0 --train './parallel 1000000' -- parloom-c++ -O2 sorts.cpp -o parallel
said 'left out std_sort: it has a comparator'

cat >parloom.plan <<'END'
version = 1
options = ['-falign-loops=32', '-fno-vectorize', '-march=native']
[components]
'sorts.cpp:main/qsort#1' = { component = 'parallel_merge_sort', tunables = { grain = 2048 } }
'sorts.cpp:main/qsort#2' = { component = 'merge_sort' }
'sorts.cpp:main/std_sort#1' = { component = 'vector_sort', at_least = 100 }
'sorts.cpp:main/std_sort#2' = { component = 'vector_sort' }
'sorts.cpp:main/std_stable_sort#1' = { component = 'dijkstra' }
[end]
END
prints 'not bound to dijkstra: its task is shortest_paths' parloom-c++ -O2 sorts.cpp -o parallel
for arguments in 0 1 2 99 100003 '100003 with_both_zeros'; do
  # shellcheck disable=SC2086
  same_result $arguments
done

# calls FUNCTION ARGUMENTS...
calls() {
  PARLOOM_WORKERS=${workers:-2} gdb -batch -ex 'set breakpoint pending on' -ex "break $1" -ex run \
    --args ./parallel "${@:2}" >"$scratch/said" 2>&1
  grep -q '^\(Thread .* hit \)\?Breakpoint 1,' "$scratch/said"
}
calls pthread_create 100003
calls parloom_vector_sort 100
not calls parloom_vector_sort 99
not calls parloom_vector_sort 100 with_both_zeros
not calls parloom_merge_sort 100003

sed -i 's/vector_sort/tbb_sort/' parloom.plan
prints . parloom-c++ -O2 sorts.cpp -o parallel
same_result 100003
sed -i.all '/qsort/d' parloom.plan
prints . parloom-c++ -O2 sorts.cpp -o parallel
calls pthread_create 100003
workers=1 not calls pthread_create 100003
mv parloom.plan.all parloom.plan

sed -i "s/-fno-vectorize/-ffast-math/" parloom.plan
refuses "parloom.plan:2: unknown option '-ffast-math'" parloom-c++ -O2 sorts.cpp -o parallel

# A qsort of the program's own may order ties otherwise.
sed -i "s/-ffast-math/-fno-plt/" parloom.plan
printf '#include <stddef.h>\nvoid qsort(void *base, size_t count, size_t size, void *compare) {}\n' >own.c
"$clang" -w -c own.c
"$clangxx" -O2 sorts.cpp own.o -o serial
prints . parloom-c++ -O2 sorts.cpp own.o -o parallel
same_result 100003

# oneTBB's threads leave the program its errno, and its signals while it waits.
printf "version = 1\n[components]\n'timed_sort.cpp:main/std_sort#1'.component = 'tbb_sort'\n[end]\n" >parloom.plan
cp "$programs/components/timed_sort.cpp" .
build_both timed_sort.cpp
same_result
calls pthread_create

# Nor may a component or its library reach the program's own allocator, or its other namesakes.
cat >own.cpp <<'END'
extern "C" int puts(const char *);
extern "C" void *malloc(unsigned long);
#ifdef NEW
void *operator new(unsigned long size) { return puts("new"), malloc(size); }
#else
extern "C" int getrandom(int low, int) { return puts("getrandom"), low; }
#endif
END
for component in vector_sort radix_sort; do
  sed -i "s/= '.*_sort'/= '$component'/" parloom.plan
  for own in -DNEW -UNEW; do
    build_both timed_sort.cpp own.cpp $own
    same_result
  done
done
calls parloom_radix_sort

# The comparator is the one that glibc would call: as compiled, and as linked.
cat >order.c <<'END'
#include <stdlib.h>
int compare(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }
void order(int *numbers, int count) { qsort(numbers, count, sizeof *numbers, compare); }
END
cat >main.c <<'END'
int printf(const char *, ...);
void order(int *numbers, int count);
#ifdef REVERSED
int compare(const int *left, const int *right) { return *right < *left ? -1 : 1; }
#endif
int main(void) {
  int numbers[] = {2000000000, 3, -2000000000, 5};
  order(numbers, 4);
  printf("%d %d %d %d\n", numbers[0], numbers[1], numbers[2], numbers[3]);
}
END
printf "version = 1\n[components]\n'order.c:order/qsort#1'.component = 'merge_sort'\n[end]\n" >parloom.plan
"$clang" -O2 -fPIC -shared order.c -o serial.so
parloom-cc -O2 -fPIC -shared order.c -o parallel.so
for way in -DREVERSED -UREVERSED; do
  for build in serial parallel; do "$clang" -O2 "$way" main.c "$PWD/$build.so" -o $build; done
  same_result
done
calls parloom_merge_sort
