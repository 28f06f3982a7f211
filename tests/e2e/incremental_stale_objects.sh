# Objects that the user's build takes for current are not trusted.
# shellcheck source=incremental.bash
source "$(dirname "$0")/incremental.bash"

build

# The Makefile does not know the header.
sed -i 's/"digest"/"sum"/' app.h
build
said "edited: 'report'"
did_not_train
is_right

rm main.o
make CC="$clang" main.o
build
compiled main.c
is_right

printf 'version = 1\n[end]\n' >other.plan
rm score.o
PARLOOM_PLAN=$PWD/other.plan make CC=parloom-cc
build
reported '.training_runs == 0'
is_right

# Nor does it know that its options matter.
sed -i 's/^CFLAGS = -O2/& -g -Wall/' Makefile
build
said 'a makefile has changed'
said 'no code has changed'
compiled main.c report.c score.c

# A --clean command is for builds that compile everything.
build --clean 'make clean'
build --clean 'make clean'
did_not_train
compiled

sed -i 's/^CFLAGS = -O2/& -fno-unroll-loops/' Makefile
build
said "redoing the loop at main.c:$(line_of 'first loop'): its code changed"
is_right
