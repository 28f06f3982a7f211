# Speculation works after the pool has started, unless the program has threads of its own.
. "$(dirname "$0")/threads.bash"

plan_threads 'threads/beside_helpers.c:fill#1'
sed -i "\$i [regions.'threads/beside_helpers.c:report#1']\niteration_ns = 1000000\ntrips = 300" parloom.plan
build_both beside_helpers.c
same_result
threaded 'entries == 2'
(($(stats accepted) > 0))
same_result thread
threaded 'entries > 2'
(($(stats accepted) == 0))
