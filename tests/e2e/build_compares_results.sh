# Output that the serial program does not repeat is left out; any other difference is an error.
# shellcheck disable=SC2016
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

prints 'differs between its own runs in stdout of .*, first in line 2' \
  parloom build --no-timing --train './app 300; echo "at $(date +%N) done"' -- make
reported '.unstable | length == 1'

# A stamp that stands still during the first serial runs, and moves later.
echo early >stamp
prints 'it has, so only what is stable is compared' parloom build --no-timing \
  --train '[ "$PARLOOM_STAGE" != parallel ] || echo late >stamp; ./app 300; cat stamp' -- make
runs_in_parallel ./app

write_empty_plan
differs() {
  refuses "result is not the serial program's: .*$1" parloom build --no-timing "${@:2}" -- make
  plan_is_untouched
  is_plain app
}
differs 'stdout .* line 2 is "parallel" instead of "plain"' --train './app 300; echo $PARLOOM_STAGE'
differs 'stderr .* line 1' --train './app 300; echo $PARLOOM_STAGE >&2'
differs 'exited with status 1' --train './app 300; [ $PARLOOM_STAGE != parallel ]'
differs 'out after .* line 1' --output out --train './app 300; echo $PARLOOM_STAGE >out'
differs 'out after .* not written' --output out \
  --train './app 300; [ $PARLOOM_STAGE = parallel ] || echo same >out'
