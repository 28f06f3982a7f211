# Not even a helper that has yet to run holds a descriptor of the program's.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/closed_pipes.c" ''
same_result closes
helpers_were_overruled
