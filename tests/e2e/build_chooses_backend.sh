# A proved loop gets the back end that measures fastest, and a wrong Polly variant is only dropped.
. "$(dirname "$0")/common.bash"

# Where the guard passes there is nothing to ask, and no need for speculation.
parallelize "$programs/questions/rows.c" '100 300 300'
reported '.questions == [] and ([.regions[] | select(.parallel) | .backend] == ["threads"])'
prints '^  stride >= width$' parloom explain rows.c:8
said 'the guard passed 1x and failed 0x'

# Without statistics whole runs decide, and here the training command sets their times and results.
cat >train <<'END'
env -u PARLOOM_STATS ./parallel
case $PARLOOM_STAGE:${PARLOOM_LOOP_BACKENDS-threads} in
*polly*) echo wrong ;;
parallel:threads*) sleep 0.8 ;;
plain:* | parallel:*) sleep 1.5 ;;
esac
END
echo "backends = ['threads', 'polly']" >parloom.toml
cp "$programs/questions/product.c" .
"$clang" -O2 product.c -o serial
prints "Polly's variant is left out" \
  parloom build --train 'sh train' -- parloom-cc -O2 product.c -o parallel
reported 'any(.regions[]; .line == 8 and .backend == "threads")'
reported 'all(.regions[]; .backend != "polly")'
same_result
(($(stats parallel_iterations) > 0))
