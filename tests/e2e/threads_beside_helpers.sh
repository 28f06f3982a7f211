# Speculation works after the pool has started, unless the program has threads of its own.
. "$(dirname "$0")/threads.bash"

echo -e "version = 1\nbackends = ['speculation']" >parloom.toml
parallelize threads/beside_helpers.c ''
sed -i "\$i [loops.'beside_helpers.c:fill#1']\nbackends = ['threads']" parloom.plan
parloom-cc -O2 -I. beside_helpers.c -o parallel
same_result
threaded 'entries == 2'
(($(stats accepted) > 0))
same_result thread
threaded 'entries > 2'
(($(stats accepted) == 0))
