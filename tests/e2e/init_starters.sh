# The starters work as they are written, and no file is ever replaced.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

# is_parallel PROGRAM
is_parallel() {
  "$clang" -O2 main.c -o serial
  [[ $(PARLOOM_WORKERS=2 PARLOOM_STATS=$scratch/stats.json "$1" 300000) == "$(./serial 300000)" ]]
  (($(stats parallel_iterations) > 0))
}

prints 'wrote Makefile' parloom init make
make parloom-train PARLOOM_FLAGS=--no-timing TRAIN='./app 200000'
make
is_parallel ./app

echo '# mine' >>main.c
cp main.c "$scratch/mine"
refuses 'never replaces a file' parloom init make
prints 'kept main.c' parloom init cmake
cmp main.c "$scratch/mine"
refuses 'not in' parloom init bazel

mkdir ../second && cd ../second
parloom init
sed -i 's/1000000/200000/' CMakeLists.txt
CC=$clang cmake -B build -DCMAKE_BUILD_TYPE=Release -DPARLOOM_NO_TIMING=ON
cmake --build build --target parloom-train
cmake --build build
is_parallel build/app

parloom init github
parloom init gitlab
yamllint --strict .github/workflows/parloom.yml .gitlab-ci.yml
