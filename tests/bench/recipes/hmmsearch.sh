# Scores each sequence of a file. Head: the read. Tail: a test that reads the running count, and
# appends to two lists.
. "${BASH_SOURCE[0]%/*}/hmmer.bash"
build=$(command_to_build hmmsearch)
train='src/hmmsearch ../inputs/train.hmm ../inputs/train.fa'
timed=${train//train/timed}
