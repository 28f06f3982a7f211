# Ctrl-C stops all that the build started, keeps the plan, and leaves nothing instrumented.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

write_empty_plan
mkfifo reached
# shellcheck disable=SC2016
pause='[ $PARLOOM_STAGE != $STOP_AT ] || { sleep 500 & echo $! >reached; wait; }'

# interrupt SIGNAL STAGE TRAINING BUILD
interrupt() {
  local driver sleeper status=0
  STOP_AT=$2 env --default-signal=INT parloom build --no-timing --train "$3" -- sh -c "$4" &
  driver=$!
  sleeper=$(timeout 300 cat reached)
  grep -q __parloom app
  refuses 'another .* is running' parloom build --train true -- make

  kill "-$1" "$driver"
  wait "$driver" || status=$?
  ((status == 128 + $(kill -l "$1")))
  not grep -sq '^State:.*sleeping' "/proc/$sleeper/status"
  plan_is_untouched
  leaves_nothing_instrumented
}

interrupt INT probe "./app 300; $pause" make
interrupt TERM probe './app 300' "make; $pause"
interrupt INT parallel "./app 300; $pause" make

make CC=parloom-cc
is_plain app
