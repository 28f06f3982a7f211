# HMMER 2 without its own threads. Its generator and its sequence reader are in biosquid, a static
# archive.
unpack() {
  debian-source hmmer2 .
  debian-source biosquid biosquid
  (cd biosquid && autoreconf -fi)
}
configure() {
  export CFLAGS='-O2 -std=gnu89 -w -Wno-int-conversion -Wno-incompatible-function-pointer-types'
  (cd biosquid && ./configure --disable-shared) && ./configure
}
# command_to_build PROGRAM
command_to_build() {
  echo 'make -j"$(nproc)" -C biosquid libsquid.la && make -j"$(nproc)" -C src MYINCDIR=-I../biosquid' \
    "MYLIBS='../biosquid/.libs/libsquid.a -Wl,--allow-multiple-definition' $1"
}
make_inputs() {
  local tutorial=../clang/tutorial
  (cd ../clang && bash -c "$(command_to_build hmmbuild)")
  ../clang/src/hmmbuild train.hmm $tutorial/globins50.msf
  ../clang/src/hmmbuild timed.hmm $tutorial/pkinase.sto
  make-input proteins 1 5000 | cat - $tutorial/globins630.fa >train.fa
  make-input proteins 2 12000 | cat $tutorial/globins630.fa - >timed.fa
}
