# The whole flow under make -j, with the hot function in a static archive.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

echo "backends = ['speculation']" >parloom.toml
prints "main.c:$hot_line loop .* parallel" parloom build --no-timing --train './app 600' -- make -j4
runs_in_parallel ./app
reported "first(.regions[] | select(.file == \"main.c\")) | .line == $hot_line and .parallel and .share > 0.8"
reported '.probe_rounds <= 3 and .builds <= 6 and .training_runs <= 20'
[[ $(jq -r '.[].file' .parloom/compile_commands.json) == "$(printf "$PWD/%s.c\n" main mix score)" ]]

# The sources are as they were, and Make sees nothing left to do.
for file in "$programs/project"/*; do cmp "$file" "${file##*/}"; done
make -q

mkdir below && cd below
prints "main.c:$hot_line loop .* parallel" parloom report
prints '^Body' parloom explain "../main.c:$((hot_line + 1))"
refuses "the hot regions are at main.c:$hot_line" parloom explain main.c:1
