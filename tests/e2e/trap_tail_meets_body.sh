# A tail may move past later bodies only if neither touches what the other writes.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/tail_meets_body.c" ''
same_result
helpers_worked_well
same_result reads
helpers_were_overruled
same_result writes
same_result peeks
