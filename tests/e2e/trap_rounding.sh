# Outlining and tracking change no rounding, whatever the compiler may fuse.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/rounding.c" ''
for flags in '' -march=native '-O3 -march=native'; do
  # shellcheck disable=SC2086
  build_both rounding.c $flags
  same_result
  helpers_worked
done
# Here it is also right to stay serial.
for flags in -ffp-contract=fast -ffast-math; do
  build_both rounding.c -march=native $flags
  same_result
done
