# A worker has as much stack as the main thread, or the loop runs plain.
. "$(dirname "$0")/threads.bash"

ulimit -Ss 8192
plan_threads 'threads/stacks.c:'{fill,descend}'#1'
build_both threads/stacks.c
same_result
threaded 'entries == 2'

build_both threads/stacks.c -DLOCAL_BYTES=1 '-DFRAME_BYTES=(12 << 20)'
same_result raises
threaded 'entries == 1'
same_result small
threaded 'entries == 2'
