# An iteration starts where its source does, also after the optimizer has rotated the loop.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/allocating_condition.c" ''
for way in ends breaks; do
  same_result $way
  helpers_worked_well
done
