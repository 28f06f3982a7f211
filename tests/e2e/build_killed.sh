# Killed outright in any build or training run, it leaves the plan and no process, and recovers.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

write_empty_plan
cat >"$scratch/step" <<END
echo >>"$scratch/steps"
[ \$(wc -l <"$scratch/steps") = \$KILL_AT ] || exit 0
echo \$\$ >"$scratch/orphan"
kill -KILL \$(cat "$scratch/driver")
exec sleep 500
END

# Each run must get past the place where the last was killed.
status=137
for ((step = 1; status == 137; step++)); do
  plan_is_untouched
  rm -f "$scratch/steps"
  status=0
  # shellcheck disable=SC2016
  KILL_AT=$step sh -c 'echo $$ >"$0" && exec "$@"' "$scratch/driver" parloom build --no-timing \
    --train "./app 300 && sh $scratch/step" -- sh -c "make main.o && sh $scratch/step && make" ||
    status=$?
  ((step == 1)) || not grep -sq '^State:.*sleeping' "/proc/$earlier/status"
  earlier=$(<"$scratch/orphan")
done
((status == 0 && step > 7))
runs_in_parallel ./app
[[ -z $(find . -name '*.tmp' -o -name '*.parloom-old') ]]

# Of two at once, each either does the whole job or says that it cannot.
rm parloom.plan
export KILL_AT=0
parloom build --no-timing --full >first.log 2>&1 &
parloom build --no-timing --full >second.log 2>&1 || grep -q 'another .* is running' second.log
wait $! || grep -q 'another .* is running' first.log
grep -q main.c parloom.plan
runs_in_parallel ./app
