# Scores random sequences. Head: the generator. Body: Viterbi in a reused matrix that grows now and
# then. Tail: a histogram and a maximum.
. "${BASH_SOURCE[0]%/*}/hmmer.bash"
build=$(command_to_build hmmcalibrate)
# command_to_calibrate MODEL SEED COUNT
command_to_calibrate() {
  echo "cp ../inputs/$1 model.hmm && src/hmmcalibrate --seed $2 --num $3 model.hmm &&" \
    "grep -vE '^(DATE|COM)' model.hmm"
}
train=$(command_to_calibrate train.hmm 1 6000)
timed=$(command_to_calibrate timed.hmm 7 10000)
