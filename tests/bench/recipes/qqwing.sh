# Solves one sudoku a trip. Head: getchar, rand and arrays shuffled in place. Body: a reused board.
# Tail: cout.
unpack() {
  debian-source qqwing .
  # The seed is the clock, and no option sets it.
  sed -i 's/srand *(.*time *(.*;/srand(1);/' main.cpp
}
configure() { CXXFLAGS=-O2 ./configure --disable-shared; }
make_inputs() {
  ../clang/qqwing --generate 300 --one-line >puzzles
  for _ in {1..50}; do cat puzzles; done >train.txt
  for _ in {1..160}; do tac puzzles; done >timed.txt
}
build='make -j"$(nproc)"'
train='./qqwing --solve --count-solutions --one-line <../inputs/train.txt'
timed=${train//train/timed}
