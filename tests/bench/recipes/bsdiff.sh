# Not parallel: about half of the calls of split() read what an earlier call wrote.
unpack() { debian-source bsdiff .; }
make_inputs() {
  make-input text 3 5000000 >train.old
  make-input text 4 14000000 >timed.old
  sed '0~40s/e/E/' train.old >train.new
  sed '0~40s/e/E/' timed.old >timed.new
}
build='make CC="$CC" CFLAGS=-O2 LDLIBS=-lbz2 bsdiff'
train='./bsdiff ../inputs/train.old ../inputs/train.new patch && cat patch'
timed=${train//train/timed}
