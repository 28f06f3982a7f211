# No handler sees a loop out of order, and a signal without one still ends the program.
. "$(dirname "$0")/threads.bash"

plan_threads threads/signals.c:{fill,divide}#1
build_both threads/signals.c
same_result blocks
threaded 'entries == 2'
same_result jumps
threaded 'entries >= 1'
same_result faults handled
threaded 'entries == 1'
# The pool does not start in a handler, but once started it works there.
same_result inside
threaded 'entries == 2'

same_result faults
[[ $(<"$scratch/got/.status") == $((128 + $(kill -l FPE))) ]]
same_result endless
[[ $(<"$scratch/got/.status") == $((128 + $(kill -l ALRM))) ]]
