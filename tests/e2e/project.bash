# Sourced in place of common.bash by the tests of whole builds. The test then starts in a copy of
# programs/project, whose plain Clang build is $serial.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

cp -r "$programs/project" "$scratch/serial"
make -s -C "$scratch/serial" CC="$clang"
serial=$scratch/serial/app
cp "$programs/project"/* .
# shellcheck disable=SC2034
hot_line=$(sed -n '/the hot loop/=' main.c)

# runs_in_parallel PROGRAM: on a new input it prints what $serial does, with help from a helper.
runs_in_parallel() {
  rm -f "$scratch/stats.json"
  [[ $(PARLOOM_WORKERS=2 PARLOOM_STATS=$scratch/stats.json "$1" 2000) == "$("$serial" 2000)" ]]
  (($(stats parallel_iterations) > 0))
}

# is_plain FILE: it exists, and holds nothing of Parloom's.
is_plain() {
  [[ -f $1 ]]
  not grep -q __parloom "$1"
}

# leaves_nothing_instrumented: whatever objects and program remain are plain.
leaves_nothing_instrumented() {
  local file
  for file in app *.o; do
    [[ ! -e $file ]] || is_plain "$file"
  done
}

write_cmake_lists() {
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(App C)
add_library(score STATIC score.c mix.c)
add_executable(app main.c)
target_link_libraries(app score)
END
}

write_empty_plan() { printf '# mine\nversion = 1\n[end]\n' >parloom.plan; }
plan_is_untouched() { [[ $(cat parloom.plan) == $'# mine\nversion = 1\n[end]' ]]; }
