# The wrappers are plain Clang without a plan, and link what a plan needs with one.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

cat >hello.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#ifdef OWN_MALLOC
static _Alignas(16) char pool[1 << 20];
static size_t used;
void *malloc(size_t size) { return pool + (used += (size + 15) / 16 * 16) - (size + 15) / 16 * 16; }
void free(void *block) {}
#endif
int main(void) {
  void *volatile block = malloc(5);
  free(block);
  puts("hello");
}
END
echo '-O2 "hello.c"' >arguments
parloom-cc @arguments -o wrapped
"$clang" @arguments -o plain
cmp wrapped plain
parloom-c++ -x c++ -c @arguments -o wrapped
"$clangxx" -x c++ -c @arguments -o plain
cmp wrapped plain
[[ $(parloom-cc --version) == "$("$clang" --version)" ]]
refuses "no such file or directory: 'missing.c'" parloom-cc missing.c
[[ ! -e .parloom ]]

# A plan whose region is long gone.
printf "version = 1\n[regions.'gone.c:main#1']\n[end]\n" >parloom.plan
exports_heap() { nm -D --defined-only "$1" 2>&1 | grep __parloom_heap; }
for option in -O2 -no-pie -DOWN_MALLOC; do
  parloom-cc -Werror "$option" hello.c -o hello
  prints hello ./hello
  exports_heap hello
done
for option in -static -fsanitize=undefined; do
  parloom-cc "$option" hello.c -o hello
  prints hello ./hello
  not exports_heap hello
done
parloom-cc -shared -fPIC hello.c -o libhello.so
not exports_heap libhello.so

parloom-cc -MMD -c hello.c
grep -qF "$PWD/parloom.plan" hello.d
echo nop >code.s
parloom-cc -Werror -c code.s

printf 'version = 2\n[end]\n' >parloom.plan
refuses 'parloom.plan:1: the plan has version 2, newer than' parloom-cc -c hello.c
PARLOOM_PLAN='' parloom-cc -c hello.c
