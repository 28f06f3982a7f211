# A callee in another file gets other effects, and the plan follows.
. "$(dirname "$0")/loops.bash"

source_file=caller.c
cp "$programs"/loops/{caller.c,callee.c,loops.h} .
echo -e "version = 1\nbackends = ['threads']" >parloom.toml
# shellcheck disable=SC2016
printf 'parallel: caller.o callee.o\n\t%s\nCFLAGS = -O2\n' '$(CC) $^ -lm -o $@' >Makefile
build() { prints . parloom build --no-timing --train ./parallel "$@" -- make; }
untimed_plan() { grep -v '^entry_ns =' parloom.plan; }
is_right() {
  "$clang" -O2 caller.c callee.c -lm -o serial
  same_result 0
}

build
untimed_plan >first.plan

sed -i -e '1i // One more line.' -e 's/return calls;/return calls + 1;/' callee.c
build
said "edited: 'calls_so_far'"
reported '.training_runs == 0'

# Its summary shrinks, which the recompilation test alone would let pass.
sed -i 's/j < length/j < length - 1/' callee.c
build
said "redoing the loop at caller.c:21: 'smooth' has other effects"
untimed_plan | not cmp -s first.plan
is_right
ran_on_threads 'main#1' 'main#2'

sed -i '1s/.*/#define EDIT 2/' callee.c
build
said "redoing the loop at caller.c:23: the call of 'weigh' in 'main' may now write 'calls'"
not grep -q 'main#2' parloom.plan
is_right
ran_on_threads 'main#1'

untimed_plan >incremental.plan
build --full
untimed_plan | diff incremental.plan -
