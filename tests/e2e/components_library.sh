# Every component passes its task's test, and the commands serve users, authors and maintainers.
. "$(dirname "$0")/common.bash"

printf '[platform]\ncores = 2\n' >parloom.toml
prints 'delta_stepping: passes' parloom components test
[[ $(grep -c 'left out' "$scratch/said") == 1 ]] || fail "$(cat "$scratch/said")"
prints '^dijkstra +shortest_paths +2 ' parloom components search shortest heaps
prints 'No component' parloom components search 'a" OR "b'
prints 'weights: mandatory; algorithm: non_negative' parloom components show dijkstra
prints "bucket_dijkstra: it has the input 'largest_weight'" parloom components compatible dijkstra
prints "dijkstra: for the input 'weights', 'no_negative_cycle' does not imply the algorithm's 'non_negative'" \
  parloom components compatible bellman_ford
prints '^  dijkstra$' parloom components compatible bucket_dijkstra
prints "xxh3: for the output 'digest'" parloom components compatible zlib_crc32
refuses "dijkstra" parloom components show dikstra
echo 'tbb = false' >>parloom.toml
prints 'tbb_sort: it needs tbb' parloom components compatible std_sort

mkdir task mine
echo 'int main(void) { long value = 21; return CALL(0) != 42; }' >task/conformance.c
printf "version = 1\nname = 'twice'\nsummary = 'Doubles.'\n[atoms]\nsmall = ['any']\nany = ['small']\n" >task/task.toml
refuses 'task.toml:6: the strength order has a cycle: any implies small implies any' parloom components define task
sed -i "s/^any = .*/any = []/" task/task.toml
echo '#define TWICE(x) ((x) + (x))' >task/twice.h
prints 'staging/twice' parloom components define task

cat >mine/component.toml <<'END'
version = 1
name = 'adding'
task = 'twice'
summary = 'Adds a number to itself'
source = 'adding.c'
parameters = [
  { name = 'value', type = 'long', algorithm = 'smal' },
  { name = 'sum', role = 'result', type = 'long' },
]
END
echo 'long parloom_adding(long value) { return value + 1; }' >mine/adding.c
refuses "component.toml:7: unknown atom 'smal'.*small" parloom components add mine
sed -i "s/'smal'/'small or'/" mine/component.toml
refuses 'component.toml:7: an atom is missing' parloom components add mine
sed -i "s/small or/small/" mine/component.toml
refuses 'fails the conformance test' parloom components add mine
printf '#include "%s" // "why"\n' ../twice.h stdlib.h parloom_adding.h >mine/adding.c
echo 'long parloom_adding(long value) { return TWICE(value); }' >>mine/adding.c
prints 'adding passes' parloom components add mine
prints 'List that library' parloom components add mine --library shared
sed -i "1i libraries = ['shared']" parloom.toml
prints '^adding in shared' parloom components unused
prints 'retired/adding' parloom components retire adding
prints 'adding passes' parloom components add mine --library shared

parloom components use adding
refuses 'exists' parloom components use adding
refuses 'its count is 1' parloom components retire adding
printf '#include "parloom_adding.h"\nint main(void) { return parloom_adding(2) != 4; }\n' >app.c
gcc -Wall -Werror app.c parloom_adding.c -o app && ./app

# A component that fails hides no other's result, and a damaged library fails no compilation.
sed -i 's/TWICE(value)/value/' shared/twice/adding/adding.c
refuses 'adding: fails' parloom components test adding dijkstra
said 'dijkstra: passes'
echo 'nonsense' >>shared/twice/adding/component.toml
printf "version = 1\n[components]\n'app.c:main/qsort#1'.component = 'merge_sort'\n[end]\n" >parloom.plan
prints 'warning: no component is bound: .*component.toml' parloom-cc app.c parloom_adding.c -o app
./app
