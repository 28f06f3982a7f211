# parloom check has one exit status for each way in which a committed plan can fail.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

# exits STATUS ARGUMENTS...
exits() {
  local status=0
  parloom check --junit found.xml "${@:2}" >"$scratch/said" 2>&1 || status=$?
  ((status == $1)) || fail "status $status, not $1: $(cat "$scratch/said")"
  python3 -c 'import xml.dom.minidom; xml.dom.minidom.parse("found.xml")'
}

exits 3 --train './app 600' -- make
said 'there is no parloom.plan'
parloom build --no-timing --train './app 600' -- make
cp -r "$programs/project" "$scratch/checkout"
cp parloom.plan "$scratch/checkout"

# An edit that the hot loop reaches outdates the plan, until it is built again.
sed -i 's/scores\[item\] = score(item)/& + 1/' main.c
exits 3 --no-timing
said 'main.c:main#1 has changed'
parloom build --no-timing
exits 0 --no-timing

cd "$scratch/checkout"
sed -i '1i // A comment changes no code.' main.c
cp parloom.plan "$scratch/committed"
exits 0 --no-timing --train './app 600' -- make
runs_in_parallel ./app
exits 5 --min-speedup 1000 --train './app 200' -- make
grep -q '<failure message="[0-9.]*x, under the floor' found.xml
exits 4 --no-timing --train 'if grep -q __parloom app; then printf "<&\377>\n"; fi' -- make
cmp parloom.plan "$scratch/committed"
