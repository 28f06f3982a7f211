# The hot loop walks the file names: open, compress to stdout, close.
. "${BASH_SOURCE[0]%/*}/bzip2.bash"
train='LD_LIBRARY_PATH=. ./bzip2 -c ../inputs/train.part.*'
timed=${train//train/timed}
