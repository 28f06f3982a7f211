# Each kind of bad input gets an error that names it, and costs neither the plan nor a source.
# shellcheck disable=SC2016
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

write_empty_plan
fails() {
  refuses "$1" parloom build "${@:2}"
  plan_is_untouched
  leaves_nothing_instrumented
}

fails 'name the build command' --train './app 300'
fails 'name a training command' -- make
fails 'command follows --' --train './app 300' make
fails 'is empty' --train ' ' -- make
fails "cannot run 'no-such-make'" --train './app 300' -- no-such-make
fails 'No rule to make target' --train './app 300' -- make no-such-target
fails 'compiled nothing with parloom-cc' --train './app 300' -- make CC="$clang"
said CC=parloom-cc
fails "--clean 'make clean'" --train './app 300' -- make
fails 'no-such-clean.* not found' --clean no-such-clean --train './app 300' -- make
fails 'compiles with -flto' --clean 'make clean' --train true -- make CFLAGS=-flto main.o

fails 'exited with status 3' --train 'echo cannot open input >&2; exit 3' -- make
said '^ +cannot open input'
fails 'died of signal 11' --train 'kill -SEGV $$' -- make
fails 'too short to judge' --train true -- make
fails 'no training command wrote .*main.c' --train './app 300' --output main.c -- make
fails 'not a regular file' --train './app 300' --output . -- make
fails 'ran no program with probes' --train "$serial 300" -- make
fails 'with the probed program' --train './app 300; [ $PARLOOM_STAGE = plain ]' -- make
fails 'the probe build .* status 1' --train './app 300' -- sh -c 'make; [ $PARLOOM_STAGE = plain ]'
cmp main.c "$programs/project/main.c"

echo 'int broken(' >>mix.c
fails 'mix.c:.*error' --train './app 300' -- make

refuses 'run `parloom build` first' parloom report
refuses 'not FILE:LINE' parloom explain main.c
echo '{"version": 1, "reg' >.parloom/report.json
refuses 'report.json is damaged' parloom report

printf 'version = 99\n[end]\n' >parloom.plan
refuses 'version 99, newer than' parloom build --train './app 300' -- make
grep -q 99 parloom.plan
echo '<<<<<<< HEAD' >parloom.plan
refuses 'parloom.plan:1: not a valid plan' parloom build --train './app 300' -- make
