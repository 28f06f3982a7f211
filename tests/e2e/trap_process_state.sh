# The environment, the current folder and the names in it are inputs.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/process_state.c" ''
same_result
helpers_worked
for change in setenv chdir rename; do
  same_result $change
  helpers_were_overruled
done
