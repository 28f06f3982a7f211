# Where the shadow does not fit, the program runs serially.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/allocating.c" ''
same_result
helpers_worked

same_in_shell "ulimit -v 500000; \$program"
ran_serially
same_in_shell "ulimit -d 500000; \$program"
# An unlimited stack selects the kernel's legacy layout.
same_in_shell "ulimit -s hard; \$program"
# No descriptor is left for a helper's own use.
same_in_shell "exec 3>&-; ulimit -n 4; \$program"

for link in '-fno-pie -no-pie' -static -static-pie; do
  # shellcheck disable=SC2086
  build_both allocating.c $link
  same_result
done
