# Reads one graph a line, labels it canonically in static work arrays, and prints it.
unpack() { debian-source --upstream nauty . && autoreconf -i; }
configure() { CFLAGS='-O2 -w' ./configure --enable-generic; }
make_inputs() {
  make -C ../clang genrang >&2
  ../clang/genrang -q -g -S3 -r4 120 200 >train.g6
  ../clang/genrang -q -g -S4 -r4 130 600 >timed.g6
}
build='make -j"$(nproc)" labelg'
train='./labelg -q ../inputs/train.g6'
timed=${train//train/timed}
