# Finds the outlines of a bitmap, and then fits curves to each outline of that list.
unpack() { debian-source potrace .; }
configure() { CFLAGS='-O2 -w' ./configure --disable-zlib; }
make_inputs() {
  make-input picture 3 6000 >train.pgm
  make-input picture 4 11000 >timed.pgm
}
build='make -j"$(nproc)" -C src potrace'
train='src/potrace --svg -k 0.3 -o - ../inputs/train.pgm'
timed=${train//train/timed}
