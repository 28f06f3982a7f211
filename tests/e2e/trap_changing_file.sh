# A file's contents and its offset are inputs.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/changing_file.c" ''
same_result
helpers_worked
same_result rewrites
helpers_were_overruled
same_result seeks
helpers_were_overruled
