# Blocks from a helper keep their address, and realloc and free know them.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/surviving_blocks.c" ''
same_result
helpers_worked_well
