# errno leaves a stretch, and enters it.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/errno.c" ''
same_result fails
helpers_worked
same_result fails clears
helpers_worked
same_result reads
records_were_refused
