# The patch applies, and the patched program gives the same output under Clang and GCC, with no race.
. "$(dirname "$0")/common.bash"

echo 'backends = ["threads"]' >parloom.toml
cp "$programs/loops/for_openmp.c" 'my app.c'
git init -q .
parallelize 'my app.c' 500
parloom emit --openmp >openmp.patch 2>"$scratch/said"
said 'left out my app.c:[0-9]+: .*not affine'
said "uses 'shift', of which each thread has its own"
said 'has a pragma already'
cmp "$programs/loops/for_openmp.c" 'my app.c'
git apply openmp.patch
for clause in 'private(j, mean)' 'lastprivate(mean)' 'reduction(max : change)' 'reduction(+ : count)' \
  'schedule(guided)' 'omp ordered' 'APART(&from' 'stride >= n'; do
  grep -qF "$clause" 'my app.c' || fail "no $clause in: $(cat openmp.patch)"
done

"$clang" -O2 -Wall -Werror -fopenmp 'my app.c' -lm -o with_clang
gcc -O2 -Wall -Werror -fopenmp 'my app.c' -lm -o with_gcc
"$clang" -O1 -g -fopenmp -fsanitize=thread 'my app.c' -lm -o sanitized
# Archer tells the sanitizer of OpenMP's barriers, and Debian keeps it off the library path.
OMP_TOOL_LIBRARIES=$("llvm-config-$llvm_version" --libdir)/libarcher.so
export OMP_TOOL_LIBRARIES OMP_NUM_THREADS=3 TSAN_OPTIONS=ignore_noninstrumented_modules=1
for arguments in 0 2 101 '101 overlapping'; do
  read -ra words <<<"$arguments"
  for program in ./with_clang ./with_gcc 'setarch -R ./sanitized'; do
    cmp <(./serial "${words[@]}") <($program "${words[@]}" 2>&1)
  done
done
OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='thread %n' prints '^thread 2' ./with_clang 101

# A function that was libm's at the last build may be the project's by now.
cat >roots.c <<'END'
#include <math.h>
double roots[4000000];
int main(void) {
  for (int i = 0; i < 4000000; i++)
    roots[i] = cbrt(i);
  return roots[8] != 2;
}
END
echo 'int calls;' >own.c
parallelize roots.c '' own.c
prints 'pragma omp' parloom emit --openmp
echo 'double cbrt(double x) { return x + calls++; }' >>own.c
refuses "calls 'cbrt', which the project defines" parloom emit --openmp

refuses 'Exactly 1 option' parloom emit
