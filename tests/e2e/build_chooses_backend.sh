# A proved loop gets the back end that measures fastest, and a wrong Polly variant is only dropped.
# shellcheck disable=SC2016
. "$(dirname "$0")/common.bash"

cp "$programs/questions/rows.c" "$programs/work.h" .
"$clang" -O2 rows.c -o serial
build=(parloom-cc -O2 rows.c -o parallel)

# Where the guard passes there is nothing to ask, and no need for speculation.
parloom build --no-timing --train './parallel 100 300 300' -- "${build[@]}"
reported '.questions == [] and (.regions[0] | .backend == "threads" and .proof.guard_passes == 1)'
reported '[.regions[] | select(.parallel)] | length == 1'
prints '^  stride >= width$' parloom explain rows.c:8

# Without statistics whole runs decide, and here the training command sets their times and results.
cat >train <<'END'
env -u PARLOOM_STATS ./parallel 100 300 300
case $PARLOOM_STAGE:${PARLOOM_LOOP_BACKENDS-planned} in
plain:* | parallel:) sleep 1.5 ;;
*polly*) echo wrong ;;
esac
END
prints "Polly's variant is left out" parloom build --train 'sh train' -- "${build[@]}"
reported '.regions[0] | .backend == "threads" and any(.proof.trials[]; .changed_result)'
reported '.training_runs <= 20'
same_result 300 300 300
(($(stats parallel_iterations) == 300))
