# Independent loops of about 40 us, entered 30,000 times: too short for a helper process.
unpack() {
  debian-source libquantum .
  # To be comparable, the program needs a constant seed, and must print a digest of its register.
  local digest='unsigned long h = 0; for (int k = 0; k < qr.size; k++) h = h * 31 + qr.state[k];'
  sed -i -e 's/srand(time(0))/srand(1)/' \
    -e "s/^ *c *= *quantum_measure(qr);/{ $digest printf(\"%lx \", h); }\n&/" shor.c
}
configure() {
  CFLAGS='-O2 -std=gnu99 -w' ./configure --disable-openmp --disable-shared --without-lapack
}
make_inputs() { :; }
build='make -j"$(nproc)" libquantum.la && "$CC" -O2 -w -I. shor.c .libs/libquantum.a -lm -o shor'
# The status tells whether it found a factor.
train='./shor 323 5; test $? -le 2'
timed='./shor 437 5; test $? -le 2'
