# Workers do not disturb fork, exec, exit or the program's threads. Without them loops run plain.
. "$(dirname "$0")/threads.bash"

plan_threads 'threads/processes.c:fill#1'
build_both threads/processes.c
same_result forks
threaded 'entries == 3'
same_result dlerror
threaded 'entries == 1'
PARLOOM_WORKERS=2 timeout 300 ./parallel races >/dev/null
same_result execs
threaded 'entries == 1'
same_result leaves
threaded 'entries == 2'
same_result threads
threaded 'entries >= 8'

"$clang" -shared -fPIC threads/few_threads.c -o few_threads.so
touch libtbb.so.12
for obstacle in 'ulimit -v 500000;' 'ulimit -d 500000;' TBB_VERSION=1 "LD_LIBRARY_PATH=$PWD" \
  THREADS={0,1}" LD_PRELOAD=$PWD/few_threads.so"; do
  same_in_shell "$obstacle \$program"
  threaded 'entries == 0'
done
