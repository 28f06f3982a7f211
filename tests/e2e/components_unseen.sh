# Nothing but speed shows that a call is bound: not its place, and not the names in its libraries.
. "$(dirname "$0")/common.bash"

cp "$programs/components/odd_places.cpp" .
printf '[platform]\ncores = 2\n' >parloom.toml
echo '#include <pthread.h>
void *work(void *);
__attribute__((constructor)) void start(void) {
  pthread_t thread;
  pthread_create(&thread, 0, work, &(int){0});
  pthread_join(thread, 0);
}' | "$clang" -shared -fPIC -x c - -o waits.so
for component in tbb_sort vector_sort; do
  printf '%s\n' 'version = 1' '[components]' \
    "'odd_places.cpp:work/std_sort#1'.component = '$component'" \
    "'odd_places.cpp:work/qsort#1'.component = 'parallel_merge_sort'" '[end]' >parloom.plan
  build_both odd_places.cpp -rdynamic
  for way in trap cancel "$PWD/waits.so"; do same_result "$way"; done
  prints 'calling init: .*lib(tbb|hwy)' env LD_DEBUG=files ./parallel
done
build_both odd_places.cpp -static-pie -w
same_result plain

# A library calls its own functions through the loader, and a static one shares the program's names.
mkdir task
echo 'int main(void) { long count = 4; return CALL(0) != 6; }' >task/conformance.c
printf "version = 1\nname = 'series'\nsummary = 'Adds numbers.'\n" >task/task.toml
parloom components define task
echo 'long half(long n) { return n / 2; } long gauss(long n) { return half(n * (n - 1)); }' >gauss.c
"$clang" -fPIC -shared gauss.c -o libshared.so
"$clang" -fPIC -c gauss.c && ar rc libstatic.a gauss.o
export LIBRARY_PATH=$PWD LD_LIBRARY_PATH=$PWD
for name in plain shared static; do
  mkdir "$name"
  printf '%s\n' 'version = 1' "name = '$name'" "task = 'series'" "summary = 'A sum'" "source = 'sum.c'" \
    "parameters = [{ name = 'count', type = 'long' }, { name = 'sum', role = 'result', type = 'long' }]" \
    "libraries = ['${name/plain/m}']" >"$name/component.toml"
  echo "long gauss(long); long parloom_$name(long count) { return gauss(count); }" >"$name/sum.c"
done
echo 'long parloom_plain(long count) { return count * (count - 1) / 2; }' >plain/sum.c
for name in plain shared static; do parloom components add "$name"; done
echo 'long parloom_plain(long); long half(long n) { return n; } int main(void) { return parloom_plain(9); }' >app.c
for name in shared static; do
  printf "version = 1\n[components]\n'app.c:main/plain#1'.component = '%s'\n[end]\n" $name >parloom.plan
  build_both app.c plain/sum.c -rdynamic
  prints " [tT] parloom_$name$" nm parallel
  same_result
done
