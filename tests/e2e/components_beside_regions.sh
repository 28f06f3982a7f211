# One program has a bound component, a loop for helpers that calls it, and a loop for threads.
. "$(dirname "$0")/common.bash"

parallelize "$programs/components/medians.c" 300
sed -i "s|^\[end\]|[components]\n'medians.c:median/qsort#1'.component = 'merge_sort'\n\
'medians.c:main/qsort#1'.component = 'parallel_merge_sort'\n&|" parloom.plan
prints 'what .parloom tune. chose' parloom build --no-timing
prints parloom_merge_sort nm parallel
said parloom_parallel_merge_sort
parloom check --no-timing
prints 'no code has changed' parloom build --no-timing
not grep building "$scratch/said"
same_result 400
(($(stats accepted) > $(stats refused) + $(stats stopped) && $(stats threaded_entries) > 0)) || fail "$(cat "$scratch/stats.json")"
