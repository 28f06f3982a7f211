# Helpers run a library that the system provides, and that was built without Parloom.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/foreign/blocks.c" '40 fresh reused streams' -lz
for way in fresh reused streams; do
  same_result 120 $way
  helpers_worked_well
done
