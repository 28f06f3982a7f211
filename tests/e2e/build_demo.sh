# The example that `./dev demo` runs.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

cp "$tests"/../examples/demo/{Makefile,*.c,*.h} .
"$clang" -O2 main.c lattice.c -o serial
parloom build --no-timing --train './lattice 200' -- make
cp lattice parallel
same_result 500
(($(stats parallel_iterations) > 0))
