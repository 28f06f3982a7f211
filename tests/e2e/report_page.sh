# The page shows a region's parts, dependences and records, works by keyboard, and keeps text as text.
. "$(dirname "$0")/speculation.bash"
# shellcheck source=browser.bash
. "$tests/e2e/browser.bash"

name='<img src=x onerror=alert(1)>.c'
sed 's|+=.*|& // </script><b id="marked">@DATA@|' "$programs/cases/float_sum.c" >"$name"
parallelize "$name" 3000
parloom report --html page.html
not grep -Eq '(src|href)=.?http' page.html
refuses 'no earlier report' parloom report --html "$name"

visit "file://$PWD/page.html"
page_has '!document.querySelector("img, #marked") && document.querySelector(".source").textContent.includes("</script><b")'
page_has 'document.querySelector(".source .tail") && document.querySelector(".source .head")'
page_has '[...document.querySelectorAll(".dependence text")].some(each => /: flow, \d+×, tail$/.test(each.textContent))'
page_has 'document.querySelector(".timeline .accepted") && document.querySelector("#rounds td")'
page_has 'data.outlook.speedups.length == 128 && data.outlook.speedups[15] > data.outlook.speedups[1]'

paper='getComputedStyle(document.body).backgroundColor'
light=$(evaluate "$paper")
tab_to '#theme'
press Enter
page_has "$paper != $light"

tab_to '.icicle button'
press Down
press Enter
page_has 'document.querySelector("#path button").textContent == "the program"'
press Escape
page_has '!document.querySelector("#path button")'

# 10,000 regions, of which only those that can be seen are laid out.
jq '.regions[0] as $first | .regions = [range(10000) as $at | $first
  | .region = "many.c:f#\($at)" | .line = $at | .share = 0.0001 | .parallel = false | .reason = "reason \($at)"
  | .statistics = null]' .parloom/report.json >report.json
jq '[.regions[] | {key: .region, value: {kind, file, line, under: {("many.c:f#\(.line / 10 | floor)"): 0.5}}}]
  | .[0].value.under = {"": 1} | from_entries' report.json >.parloom/time_tree.json
mv report.json .parloom
parloom report --html page.html
visit "file://$PWD/page.html"
page_has 'document.querySelectorAll("*").length < 5000 && document.querySelectorAll(".icicle button").length > 100'
evaluate '(field => { field.value = "reason 9999"; field.dispatchEvent(new Event("input")); })(document.querySelector("input"))' >/dev/null
page_has 'document.querySelectorAll("#regions td button").length == 1'
