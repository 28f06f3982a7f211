# find_package(Parloom) from an installed copy: training leaves the user's own output alone, and a
# new plan rebuilds only what it affects.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

prefix="$scratch/a prefix"
cmake --install "$build_dir" --prefix "$prefix" >/dev/null
PATH=${PATH//"$build_dir/bin:"/}
echo 'int unrelated(void) { return 1; }' >unrelated.c
echo 'int unrelated(void); int main(void) { return unrelated() - 1; }' >other.c
mv mix.c mix.c.in
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(App C)
enable_testing()
find_package(Parloom REQUIRED)
add_executable(app main.c)
parloom_parallelize(app TRAIN app 600)
configure_file(mix.c.in mix.c COPYONLY)
add_library(score STATIC score.c ${CMAKE_BINARY_DIR}/mix.c unrelated.c)
target_include_directories(score PRIVATE .)
target_precompile_headers(score PRIVATE <stdlib.h>)
target_link_libraries(app score)
add_executable(other other.c)
target_link_libraries(other score)
parloom_parallelize(other TRAIN sh -c "'$<TARGET_FILE:other>' >/dev/null")
add_custom_command(TARGET app POST_BUILD COMMAND cp $<TARGET_FILE:app> ${CMAKE_SOURCE_DIR}/copy)
install(TARGETS app)
END
configure() {
  CC=$clang cmake -DCMAKE_PREFIX_PATH="$prefix" -DPARLOOM_NO_TIMING=ON "$@" >/dev/null
}

refuses 'CMAKE_C_COMPILER=clang-' cmake -B gnu -DCMAKE_C_COMPILER=gcc -DCMAKE_PREFIX_PATH="$prefix"

configure -B out -G Ninja -DCMAKE_BUILD_TYPE=Release
cmake --build out
is_plain out/app
cp out/app "$scratch/before"
cmake --build out --target parloom-train
cmp out/app "$scratch/before"
prints 'main\.c\.o' cmake --build out
not grep -q 'unrelated\.c\.o' "$scratch/said"
runs_in_parallel out/app
out/other
prints 'no work to do' cmake --build out
prints "main.c:$hot_line loop .* parallel" cmake --build out --target parloom-report
prints '100% tests passed' ctest --test-dir out
prints 'Linking C executable app' cmake --build out
cmp copy out/app
cmake --install out --prefix "$scratch/installed"
runs_in_parallel "$scratch/installed/bin/app"

# The plan alone serves other generators, and deleting it gives the serial program again.
configure -B "$scratch/made" -G 'Unix Makefiles' -DCMAKE_BUILD_TYPE=Release
cmake --build "$scratch/made"
runs_in_parallel "$scratch/made/app"
rm parloom.plan
cmake --build "$scratch/made"
is_plain "$scratch/made/app"

configure -B multi -G 'Ninja Multi-Config' -DCMAKE_UNITY_BUILD=ON
cmake --build multi --config Release --target parloom-train
cmake --build multi --config Release
runs_in_parallel multi/Release/app

cmake -B edited --toolchain "$prefix/lib/cmake/Parloom/toolchain.cmake" \
  -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON >/dev/null
cmake --build edited
runs_in_parallel edited/app
