# A loop may call into another file, but only the body whose summary it was proved with.
. "$(dirname "$0")/loops.bash"

source_file=caller.c
cp "$programs"/loops/{caller.c,callee.c,loops.h} .
echo -e "version = 1\nbackends = ['threads']" >parloom.toml
# shellcheck disable=SC2016
printf 'parallel: caller.o callee.o\n\t%s\nCFLAGS = -O2\n' '$(CC) $^ -lm -o $@' >Makefile
prints . parloom build --no-timing --train ./parallel -- make
"$clang" -O2 caller.c callee.c -lm -o serial
same_result 0
ran_on_threads 'main#1' 'main#2'
loop_stats '. == null' 'main#3'
same_result 1
guard_refused 'main#2'

# edit NUMBER COMPILER: a plain make, which compiles only the callee again.
edit() {
  sed -i "1s/.*/#define EDIT $1/" callee.c
  "$2" -O2 -c callee.c
  prints . make CC=parloom-cc
  not grep -q 'caller\.c' "$scratch/said"
  "$clang" -O2 caller.c callee.c -lm -o serial
  same_result 0
}
edit 1 parloom-cc
guard_refused 'main#1'
ran_on_threads 'main#2'
edit 2 parloom-cc
ran_on_threads 'main#1'
guard_refused 'main#2'
edit 0 "$clang"
guard_refused 'main#1' 'main#2'
