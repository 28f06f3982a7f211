# Aligns every pair of sequences, into objects that outlive their iteration. The refinement after
# that is a true recurrence.
unpack() { debian-source probcons .; }
make_inputs() {
  make-input family 3 16 300 >train.fa
  make-input family 4 30 300 >timed.fa
}
build='CXXFLAGS="-O2 -w" make -j"$(nproc)" CXX="$CXX" probcons'
train='./probcons ../inputs/train.fa'
timed=${train//train/timed}
