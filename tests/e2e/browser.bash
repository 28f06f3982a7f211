# Drives headless Chromium through WebDriver, after common.bash.
# shellcheck disable=SC2154

# await FILE PATTERN: prints the first match, once a process in the background has written it.
await() {
  local _
  for _ in {1..600}; do
    grep -Eom 1 "$2" "$1" && return
    sleep 0.1
  done
  fail "no '$2' in: $(cat "$1")"
}

chromedriver --port=0 >"$scratch/driver.log" 2>&1 &
background=($!)
session=''
trap '[[ -z $session ]] || curl -s -X DELETE "$session" >/dev/null; kill "${background[@]}"; rm -rf "$scratch"' EXIT
driver=http://127.0.0.1:$(await "$scratch/driver.log" 'successfully on port [0-9]+' | grep -o '[0-9]*$')

post() { curl -sS --fail-with-body --noproxy '*' "$1" -d "$2" | jq -c .value; }

switches=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync '--window-size=1300,1400' "--user-data-dir=$scratch/browser")
# Chromium does not start as root with its sandbox.
((EUID != 0)) || switches+=(--no-sandbox)
session=$driver/session/$(post "$driver/session" "$(printf '%s\n' "${switches[@]}" | jq -Rn \
  '{capabilities: {alwaysMatch: {"goog:chromeOptions": {args: [inputs]}, "goog:loggingPrefs": {browser: "ALL"}}}}')" |
  jq -r .sessionId)

visit() {
  post "$session/url" "$(jq -n --arg url "$1" '{$url}')" >/dev/null
  [[ $(post "$session/se/log" '{"type": "browser"}' | tee "$scratch/said") == '[]' ]] || fail "$(cat "$scratch/said")"
}

evaluate() { post "$session/execute/sync" "$(jq -n --arg script "return $1" '{$script, args: []}')"; }

page_has() { [[ $(evaluate "Boolean($1)") == true ]] || fail "not true on the page: $1"; }

# press Tab|Enter|Escape|Down
press() {
  local -A codes=([Tab]=e004 [Enter]=e007 [Escape]=e00c [Down]=e015)
  local key="\"value\": \"\\u${codes[$1]}\""
  post "$session/actions" "{\"actions\": [{\"type\": \"key\", \"id\": \"keys\", \"actions\":
    [{\"type\": \"keyDown\", $key}, {\"type\": \"keyUp\", $key}]}]}" >/dev/null
}

# tab_to SELECTOR: by the keyboard alone.
tab_to() {
  local _
  for _ in {1..40}; do
    press Tab
    [[ $(evaluate "document.activeElement.matches('$1')") != true ]] || return 0
  done
  fail "the Tab key does not reach $1"
}
