# oneTBB never calls the program's namesakes of libc's functions, and old C still gets threads.
. "$(dirname "$0")/loops.bash"

source_file=old.c
cp "$programs"/loops/{old.c,old_callee.c,loops.h} .
echo "backends = ['threads']" >parloom.toml
for name in getenv sysconf sched_yield strdup strspn strtol getcwd fgets mremap pthread_self; do
  echo "void $name(void) { __builtin_trap(); }"
done | "$clang" -w -c -x c - -o own.o

for options in '-fpie -pie' '-fno-pie -no-pie'; do
  # shellcheck disable=SC2086
  parallelize old.c '' old_callee.c own.o -w $options
  same_result
  ran_on_threads unprototyped own_logarithm parts
done

# With effects of its own, the same name is no longer libm's.
build_both old.c old_callee.c own.o -w -DCOUNTS
same_result
guard_refused own_logarithm
