# Compresses a picture with many settings, and gives each up once it is larger than the best.
unpack() { debian-source --upstream optipng .; }
configure() { CFLAGS='-O2 -w' ./configure -with-system-libs; }
make_inputs() {
  make-input picture 3 500 >train.pgm
  make-input picture 4 900 >timed.pgm
}
build='make -j"$(nproc)"'
train='src/optipng/optipng -quiet -o5 -clobber -out out.png ../inputs/train.pgm && cat out.png'
timed=${train//train/timed}
