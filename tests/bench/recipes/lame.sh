# Encodes frames of sound. Each leaves the next its unused bits and its step size.
unpack() { debian-source lame .; }
configure() {
  CFLAGS='-O2 -w' ./configure --disable-shared --disable-decoder --disable-analyzer-hooks
}
make_inputs() {
  make-input sound 3 80 >train.raw
  make-input sound 4 240 >timed.raw
}
build='make -j"$(nproc)"'
train='frontend/lame --quiet -r ../inputs/train.raw -'
timed=${train//train/timed}
