# A stretch may end at any of its region's exits.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/early_exits.c" '1000 300 0'
for way in 0 1 2; do
  same_result 1000 $((200 + 25 * way)) $way
  helpers_worked_well
done
same_result 250 300 0
helpers_worked_well
same_result 1000 0 2
