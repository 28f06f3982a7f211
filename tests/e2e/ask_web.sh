# An answer on the served page is stored, and the plan follows. Without the token nothing is served.
. "$(dirname "$0")/common.bash"
# shellcheck source=browser.bash
. "$tests/e2e/browser.bash"

echo 'backends = ["threads"]' >parloom.toml
parallelize "$programs/questions/rows.c" '200 300 10'
parloom ask --web >address 2>/dev/null &
background+=($!)
address=$(await address 'http://127.0.0.1:.*')

status_of() { curl -s --noproxy '*' -o "$scratch/said" -w '%{http_code}' "$@"; }
id=$(parloom ask --json | jq -r '.questions[0].id')
[[ $(status_of "${address%\?*}") == 403 && $(status_of "${address%\?*}answer?token=0" -d "$id=no") == 403 ]]
[[ $(status_of "${address/\?/answer?}" -d 'abc=yes') == 409 ]]
said "no question has the id 'abc'"
not grep -q answers parloom.toml

visit "$address"
page_has 'document.querySelector("#questions h3").textContent.endsWith("is stride >= width?")'
page_has 'document.querySelector("#blockers td").textContent == "rows.c:8 loop"'
tab_to .answer
press Enter
await parloom.plan threads
for _ in {1..100}; do
  [[ $(evaluate 'document.querySelector("#questions")?.hidden') != true ]] || break
  sleep 0.1
done
page_has 'document.querySelector("#questions").hidden && document.querySelector(".icicle .parallel")'
grep -q "answer = 'yes'" parloom.toml
