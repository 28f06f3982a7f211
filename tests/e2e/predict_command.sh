# Counts come from the bounds where those are tied to the size, timings are kept, and the program is
# left as it was. How close the times come is measured by tests/bench/run-predict.
. "$(dirname "$0")/common.bash"

cp "$tests"/bench/sized/{threshold.c,mandelbrot.c,sized.h} .
refuses 'must hold \{n\}' parloom predict --run ./app --from 100 --to 1000
refuses 'name the build command' parloom predict --run './app {n}' --from 100 --to 1000

parallelize mandelbrot.c 600
cp parallel before
prints 'mandelbrot.c:[0-9]+ .* fitted' parloom predict --run './parallel {n}' --from 192 --to 2000
said 'could not be tied to the size'
cmp before parallel
parloom predict --json --run './parallel {n}' --from 192 --to 4000 >large.json
jq -e '.reused_timings and .low_seconds < .serial_seconds and .serial_seconds < .high_seconds
  and (.parallel | map(.cores)) == [1, 2, 4, 8, 16, 32, 64, 128] and .parallel[3].speedup > 3' large.json
refuses 'exited with status 3' parloom predict --run './parallel {n}; exit 3' --from 192 --to 2000
cmp before parallel

# Past the threshold each pair costs less, which no small run shows.
predict() {
  parloom predict --json --run './other {n}' --from 256 --to "$1" -- parloom-cc -O2 threshold.c -o other
}
predict 1000 >small.json
predict 100000 | jq -e --slurpfile small small.json '.basis == "symbolic" and .reused_timings
  and (.serial_seconds / $small[0].serial_seconds / 10000 | . > 0.4 and . < 0.65)'
sed -i 's/round < 40/round < 41/' threshold.c
predict 1000 | jq -e '.reused_timings | not'
