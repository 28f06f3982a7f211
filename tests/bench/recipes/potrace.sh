# Finds the outlines of a bitmap, and then fits curves to each outline of that list.
unpack() { debian-source potrace .; }
configure() { CFLAGS='-O2 -w' ./configure --disable-zlib; }
make_inputs() {
  make-input picture 3 3000 >train.pgm
  make-input picture 4 5000 >timed.pgm
}
build='make -j"$(nproc)" -C src potrace'
train='src/potrace --svg -o - ../inputs/train.pgm'
timed=${train//train/timed}
