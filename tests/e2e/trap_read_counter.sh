# A counter stops being one as soon as it is used otherwise.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/read_counter.c" ''
same_result
helpers_worked_well
same_result reads
records_were_refused
same_result resets
same_result splits
