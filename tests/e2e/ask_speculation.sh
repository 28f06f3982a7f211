# A loop that no guard covers, with a dependence in training. "Yes" plans checked speculation.
. "$(dirname "$0")/speculation.bash"

rm parloom.toml
parallelize "$programs/questions/chains.c" '300 shared'
reported 'all(.regions[]; .parallel | not)'
prints 'chains.c:13: .*\?$' parloom ask </dev/null
said 'it gets speculation'
said 'training saw it false: .* is written at chains.c:15'

parloom ask --answer "$(parloom ask --json | jq -er '.questions[0].id')=yes"
parloom build --no-timing
same_result 600
helpers_worked
same_result 300 shared
records_were_refused
