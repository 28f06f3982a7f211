# A write that fails reaches the program at the same iteration.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/failed_writes.c" 'flushes checks polls'
for how in flushes checks polls ignores; do
  # The limit is in KiB, and is reached after 175 lines.
  same_in_shell "trap '' XFSZ; ulimit -f 7; \$program $how >limited"
  helpers_worked
  same_in_shell "\$program $how >/dev/full"
done
same_in_shell "\$program checks >&-"
