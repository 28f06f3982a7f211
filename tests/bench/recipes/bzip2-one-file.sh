# No loop runs over the blocks, and each block's output starts with the pending bits of the last.
. "${BASH_SOURCE[0]%/*}/bzip2.bash"
train='LD_LIBRARY_PATH=. ./bzip2 -c ../inputs/train.txt'
timed=${train//train/timed}
