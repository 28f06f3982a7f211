# Not parallel: each step of the search depends on the assignments and clauses of all before it.
unpack() { debian-source picosat .; }
configure() { CFLAGS='-O2 -w -DNDEBUG' ./configure.sh; }
make_inputs() {
  make-input clauses 3 240 >train.cnf
  make-input clauses 4 270 >timed.cnf
}
build='make picosat'
# The status tells whether there is a solution.
train='./picosat -l 100000 ../inputs/train.cnf; test $? -le 20'
timed='./picosat -l 300000 ../inputs/timed.cnf; test $? -le 20'
