# A condition that fails in training becomes a question. "Yes" plans threads, and the guard stays.
. "$(dirname "$0")/common.bash"

printf '# mine\nversion = 1\nbackends = ["threads"] # also mine\n' | tee mine >parloom.toml
parallelize "$programs/questions/rows.c" '200 300 10'
said 'serial: threads need that stride >= width, which was false in 1 of 1'
said 'parloom ask. has 1 question'
prints '^\[[0-9a-f]+\] rows.c:8: is stride >= width\?$' parloom ask </dev/null
said 'training saw it false in 1 of 1 entry'
id=$(parloom ask --json | jq -er '.questions[0] | select(.predicted_speedup > 1.2).id')

refuses "no question has the id 'abc'" parloom ask --answer "$id=yes" --answer abc=no
refuses 'takes ID=yes or ID=no' parloom ask --answer "$id=maybe"
refuses "no answer has the id '$id'" parloom ask --withdraw "$id"
cmp mine parloom.toml

# At a terminal.
prints 'yes, no, skip or quit' script -qec 'parloom ask' /dev/null <<<skip
cmp mine parloom.toml
prints 'stored 1 answer .* run .parloom build.' script -qec 'parloom ask' /dev/null <<<no
prints 'All questions are answered' parloom ask </dev/null
parloom build --no-timing
reported '.questions == [] and any(.regions[]; .reason_id == "answered-no")'

# The answer survives an edit above the loop.
parloom ask --answer "$id=yes"
sed -i '1i static int added(int n) { return n; }' rows.c
parloom build --no-timing
reported 'any(.regions[]; .backend == "threads") and .questions == [] and .stale_answers == []'
same_result 300 300 300
(($(stats parallel_iterations) == 300))
same_result 300 300 299
(($(stats entries) == 1 && $(stats parallel_iterations) == 0))

sed -i 's/stride/pitch/g; s/carried, 300/carried, 301/' rows.c
prints 'Stale in parloom.toml: 1 answer' parloom build --no-timing
prints 'is pitch >= width' parloom ask </dev/null
parloom ask --answers --json | jq -e '.answers | map([.answer, .stale]) == [["yes", true]]'
parloom ask --withdraw "$id"
cmp mine parloom.toml

echo 'threads = 2' >>parloom.toml
refuses "parloom.toml:4: unknown key 'threads'" parloom build
not grep -q building "$scratch/said"
