# The hot code is in libbz2.so, which the program loads.
unpack() { debian-source bzip2 .; }
make_inputs() {
  make-input text 1 16000000 | tee train.txt | split -b 2000000 - train.part.
  make-input text 2 50000000 | tee timed.txt | split -b 2000000 - timed.part.
}
build='make -j"$(nproc)" CC="$CC" CFLAGS="-O2 -w -D_FILE_OFFSET_BITS=64" bzip2'
