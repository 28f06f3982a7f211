# The verdicts as compiler remarks and as SARIF.
. "$(dirname "$0")/speculation.bash"

cp "$programs/questions/chains.c" 'my chains.c'
parallelize 'my chains.c' '300 shared'
prints '^my chains.c:[0-9]+:3: remark: loop with [0-9]+% of the time stays serial: .* \[parloom-dependence\]$' \
  parloom report --remarks
said "^my chains.c:[0-9]+:[0-9]+: note: '.*' is written here"
mkdir below
(cd below && prints '^\.\./my chains.c:' parloom report --remarks)

parloom report --sarif out.sarif
jq -e '.version == "2.1.0" and (.runs[0] | (.tool.driver.rules | map(.id)) as $rules
  | all(.results[]; .ruleId | IN($rules[]))
    and any(.results[]; .ruleId == "dependence" and (.relatedLocations | length) == 3
      and .locations[0].physicalLocation.artifactLocation.uri == "my%20chains.c"))' out.sarif

# What is no regular file is written to or refused, and never replaced.
mkfifo pipe
parloom report --sarif pipe &
cmp out.sarif pipe
wait $!
[[ -p pipe ]] || fail 'the pipe was replaced'
cmp out.sarif <(parloom report --sarif /dev/stdout)
refuses 'not a regular file' parloom report --sarif below
[[ -z $(find . -name '*.tmp') ]] || fail 'a draft was left'
