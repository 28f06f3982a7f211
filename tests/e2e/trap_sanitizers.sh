# A sanitized build with a plan behaves as one without, and still finds bugs.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/allocating.c" ''
same_result
helpers_worked

for sanitizer in address undefined leak; do
  build_both allocating.c -fsanitize=$sanitizer
  same_result
  [[ $(<"$scratch/got/.status") == 0 ]]
done

sed -i 's/\*results\[i\] = work/results[i][i == 200] = work/' allocating.c
build_both allocating.c -fsanitize=address
PARLOOM_WORKERS=2 refuses heap-buffer-overflow ./parallel
