# Helpers open and read files. Those that they write appear only with their record.
. "$(dirname "$0")/speculation.bash"

mkdir inputs
for index in {0..99}; do seq "$index" $((index + 3)) >"inputs/$index.in"; done
parallelize "$programs/shapes/file_per_iteration.c" 'inputs 100'
same_result "$PWD/inputs" 100
helpers_worked_well

rm inputs/70.in
same_result "$PWD/inputs" 100
helpers_worked
