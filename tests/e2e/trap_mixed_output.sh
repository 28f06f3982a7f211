# Streams that share a file are flushed where they would have been.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/mixed_output.c" ''
for buffering in full lines small redirects; do
  same_in_shell "\$program $buffering 2>&1"
  helpers_worked
done
same_result memory
