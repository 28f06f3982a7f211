# Tuning goes on where it stopped, adopts a new component, refuses a wrong one, and outlasts a build.
. "$(dirname "$0")/common.bash"

mkdir task
echo 'int main(void) { long count = 4, step = 2; return CALL(0) != 12; }' >task/conformance.c
printf "version = 1\nname = 'series'\nsummary = 'Adds multiples.'\n" >task/task.toml
parloom components define task
# component NAME FIRST SECOND BODY
component() {
  mkdir "$1"
  printf '%s\n' 'version = 1' "name = '$1'" "task = 'series'" "summary = 'A sum'" "source = '$1.c'" \
    "parameters = [{ name = '$2', type = 'long' }, { name = '$3', type = 'long' }," \
    "{ name = 'sum', role = 'result', type = 'long' }]" >"$1/component.toml"
  echo "long parloom_$1(long $2, long $3) { $4 }" >"$1/$1.c"
  parloom components add "$1"
}
# So slow that no load on the machine can change the winner.
component waiting count step 'int usleep(unsigned); usleep(count); return count * (count - 1) / 2 * step;'
parloom components use waiting
printf '#include "parloom_waiting.h"\nint printf(const char *, ...);\nint main(void) { printf("%%ld\\n", parloom_waiting(400000, 3)); }\n' >app.c
prints 'Chose the program as written' parloom tune --only components --train ./app -- \
  parloom-cc -O2 app.c parloom_waiting.c -o app

component wrong count step 'return 12;'
component formula step count 'return count * (count - 1) / 2 * step;'
prints 'Chose formula for app.c:main/waiting#1' parloom tune --only components
said 'going on after'
said 'refused wrong for .*the result differs'
prints '^239999400000$' ./app
prints 'Your uses: 1' parloom components show formula

# A search of the options keeps the components, and later builds get no blocked signals.
rm -r .parloom
prints 'Chose formula' parloom tune --only options --budget 0 --train ./app -- \
  parloom-cc -O2 app.c parloom_waiting.c -o app
# shellcheck disable=SC2016
prints Chose parloom tune --budget 0 --train ./app -- awk '/^SigBlk/ && $2 !~ /^0+$/ { blocked = 1 }
  END { exit blocked + system("parloom-cc -O2 app.c parloom_waiting.c -o app") }' /proc/self/status

prints 'what .parloom tune. chose' parloom build --no-timing
grep -q "component = 'formula'" parloom.plan
prints ' [tT] parloom_formula$' nm app

# Other bytes are allowed only with a measure of quality.
rm parloom.plan
cp "$tests"/bench/tuned/{archive.c,text.h} .
parloom components use zlib_compress
prints 'needs --quality' parloom tune --budget 0 --train './app 3000000 >archive' -- \
  parloom-cc -O2 archive.c parloom_zlib_compress.c -lz -o app
quality='./app 3000000 archive'
# On a slow machine the budget may end before any replacement is tried. Tuning goes on from there.
for _ in 1 2 3; do
  prints '^Pick +Speed-up +Quality' parloom tune --only components --budget 8 --quality "$quality"
  ! grep -Eq '^ +1 .*_deflate' "$scratch/said" || break
done
picked=$(sed -n 's/^ *1  .*x  *\([0-9.]*\)  .*/\1/p' "$scratch/said")
parloom tune --only components --quality "$quality" --pick 1
./app 3000000 >archive
awk -v picked="$picked" '{ exit !($1 / picked > 0.9999 && $1 / picked < 1.0001) }' <($quality)
prints 'checking without the component' parloom check --no-timing
