# The options at which generated programs are compiled. A seed selects one.
# shellcheck disable=SC2034
levels=(-O0 -O1 -O2 -O3 '-O3 -march=native')
