# Workers have the program's rounding and stack size, and hand back errno and floating-point flags.
. "$(dirname "$0")/threads.bash"

plan_threads threads/environment.c:{transform,descend}#1
build_both threads/environment.c
same_result
threaded 'entries == 6'
(($(stats worker_iterations) > 0))
same_result traps
threaded 'entries == 0'
same_result deep
threaded 'entries == 1'
same_in_shell "ulimit -s hard; \$program deep"
threaded 'entries == 1'
