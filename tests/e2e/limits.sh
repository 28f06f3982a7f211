# Input past a stated limit is refused, with its cause, before it fills the stack or the memory.
. "$(dirname "$0")/common.bash"

echo 'int main(void) { return 0; }' >app.c
# refuses_plan PATTERN, with the plan's middle on standard input
refuses_plan() {
  { echo 'version = 1' && cat && printf '\n[end]\n'; } >parloom.plan
  refuses "$1" parloom-cc -c app.c
}
head -c 17000000 /dev/zero | tr '\0' '#' | refuses_plan 'limit of 16 MB'
printf 'a.%.0s' {1..200000} | sed 's/$/a = 1/' | refuses_plan 'plan:2: a line may have 1,000 dots'
printf '[%.0s' {1..200000} | sed 's/^/clones = /' | refuses_plan 'plan:2: .*depth of 16'
printf "tails.f%d = '0-999999'\n" {1..2000} | refuses_plan 'may list 1000000 sites'
rm parloom.plan
PARLOOM_PLAN=/dev/zero refuses 'not a regular file' parloom-cc -c app.c

for level in {1..40}; do echo "@$((level + 1)) @$((level + 1))" >"$level"; done
echo -O2 >./41
refuses '1,000 response files' parloom-cc @1 -c app.c
parloom-cc @36 -c app.c
