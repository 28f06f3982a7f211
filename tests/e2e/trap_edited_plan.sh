# No hint in a plan is trusted: any head or tail gives the same result.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/random_trials.c" 1500
region=$(grep -m 1 '^\[regions\.' parloom.plan)

# run_with HEAD TAIL [ITERATION_NS]
run_with() {
  cat >parloom.plan <<END
version = 1
$region
head = '$1'
tail = '$2'
iteration_ns = ${3:-200000}
[end]
END
  build_both random_trials.c
  same_result 400
}

# Without a head, helpers predict that the generator stands still.
run_with '' ''
helpers_were_overruled
run_with 0-999 ''
run_with '' 0-999
run_with 0-999 0-999 1
run_with "$(seq -s ' ' 0 2 99)" "$(seq -s ' ' 1 2 99)" 9000000000000000000
run_with "$(seq -s ' ' 1 3 99)" "$(seq -s ' ' 0 5 99)"
run_with 0-12 13-20
