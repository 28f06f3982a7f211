# A region that does not measure faster is dropped, and the serial program is left.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

echo "backends = ['speculation']" >parloom.toml
# shellcheck disable=SC2016
slow_when_parallel='./app 300 && { [ "$PARLOOM_STAGE" != parallel ] || sleep 3; }'
prints 'No region pays' parloom build --train "$slow_when_parallel" -- make
reported 'first(.regions[] | select(.file == "main.c")) | (.parallel | not) and .measured_speedup < 1 and .reason != ""'
reported '.parallel_seconds == null and .builds <= 6 and .training_runs <= 20'
not grep -q regions parloom.plan
is_plain app
[[ $(./app 50) == "$("$serial" 50)" ]]
prints '^Reason: ' parloom explain "main.c:$hot_line"

# So is a loop that may look faster by its own clock, but slows the program that the plan gives.
echo "backends = ['threads']" >parloom.toml
# shellcheck disable=SC2016
prints 'No region pays' parloom build \
  --train './app 300 && { [ "$PARLOOM_STAGE${PARLOOM_LOOP_BACKENDS+trial}" != parallel ] || sleep 2; }'
reported 'first(.regions[] | select(.file == "main.c")) | (.parallel | not) and .proof.guard_passes == 1'
is_plain app
