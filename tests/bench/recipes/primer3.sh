# Reads a record, picks primers for its DNA, and prints them.
unpack() { debian-source --upstream primer3 .; }
make_inputs() {
  make-input templates 3 80 >train.txt
  make-input templates 4 300 >timed.txt
}
build='make -j"$(nproc)" -C src CC="$CC" CXX="$CXX" CC_OPTS=-w primer3_core'
train='src/primer3_core <../inputs/train.txt'
timed=${train//train/timed}
