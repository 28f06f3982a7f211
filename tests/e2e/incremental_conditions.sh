# Changes other than edits, and state that cannot be trusted.
# shellcheck disable=SC2016
# shellcheck source=incremental.bash
source "$(dirname "$0")/incremental.bash"

decided_again() {
  said "deciding again: $1"
  did_not_say 'probes|tracing'
  findings | diff "$scratch/first" -
}

echo 200 >size
training='echo >>runs; ./app $(cat size*); if [ -e stop ] && [ $PARLOOM_STAGE = probe ]; then rm stop; kill -KILL $PPID; fi'
build
findings >"$scratch/first"

rm parloom.plan
build
decided_again 'parloom.plan is gone'
printf 'version = 1\n[end]\n' >parloom.plan
build
decided_again 'parloom.plan is not the one'
echo 'version = 1' >parloom.toml
build
decided_again 'parloom.toml has changed'
is_right

touch size
build
did_not_train
echo 220 >size
build
said 'redoing everything: the training input size has changed'
touch size2
build
said 'redoing everything: the training input size2 is new'

# The driver is killed while a probed program is in place.
touch stop
not parloom build --no-timing --full
build
said 'redoing everything: .* incomplete or damaged'
is_right

truncate -s 10 .parloom/baseline/summaries/* .parloom/commands/*
sed -i 's/ of %s/ for %s/' report.c
build
said 'redoing everything: .* incomplete or damaged'
is_right

PARLOOM_WORKERS=$(($(nproc) + 2)) build
said 'redoing everything: there are .* cores instead of'
