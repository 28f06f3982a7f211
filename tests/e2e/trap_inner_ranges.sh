# A range guard never takes for written what the loop only might write.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/inner_ranges.c" ''
same_result
helpers_worked_well
same_result stops
records_were_refused
same_result skips
records_were_refused
