# A triangular nest over pairs. Globals serve as scratch, and each pair prints and flushes a dot,
# and writes both d[i][j] and d[j][i].
unpack() { debian-source --upstream phylip .; }
make_inputs() {
  make-input alignment 1 50 400 >train.phy
  make-input alignment 2 100 450 >timed.phy
}
build='make -j"$(nproc)" -C src -f Makefile.unx CC="$CC" CFLAGS="-O2 -w -fcommon -std=gnu89" protdist'
train='rm -f outfile; cp ../inputs/train.phy infile; echo Y | src/protdist && cat outfile'
timed=${train//train/timed}
