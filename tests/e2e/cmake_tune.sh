# The target parloom-tune writes a plan, and the user's own build then links what it has chosen.
. "$(dirname "$0")/common.bash"

cp "$tests/bench/tuned/ranking.c" .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(App C)
find_package(Parloom REQUIRED)
add_executable(app ranking.c)
parloom_parallelize(app TRAIN app 1000000)
END
printf "version = 1\n[components]\n'ranking.c:main/qsort#1'.component = 'merge_sort'\n[end]\n" >parloom.plan
CC=$clang cmake -B out -DCMAKE_PREFIX_PATH="$build_dir" -DCMAKE_BUILD_TYPE=Release \
  '-DPARLOOM_TUNE_OPTIONS=--only;options;--budget;0' >/dev/null
prints 'Chose merge_sort' cmake --build out --target parloom-tune
cmake --build out
prints ' [tT] parloom_merge_sort$' nm out/app
"$clang" -O2 ranking.c -o serial
[[ $(out/app 12345) == "$(./serial 12345)" ]]
