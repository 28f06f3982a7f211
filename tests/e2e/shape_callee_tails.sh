# A tail is cut out of the callee that also does the heavy work.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/callee_tails.cpp" ''
prints '^\[tails\]' cat parloom.plan
same_result
helpers_worked_well
same_result feeds-back
records_were_refused
