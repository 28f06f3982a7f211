# An edit that reaches a hot region redoes that region, and keeps what it knows of the other.
# shellcheck source=incremental.bash
source "$(dirname "$0")/incremental.bash"

redid_only() {
  said "redoing the loop at main.c:$(line_of "$1 loop"): $3"
  did_not_say "redoing the loop at main.c:$(line_of "$2 loop")"
  reported '.redone | any(startswith("redoing the loop"))'
}

build

# The other loop's samples must follow its lines.
sed -i -e '1i // One more line.' -e 's/digest \* 33 + /(digest ^ digest >> 7) + /' main.c
build
redid_only second first 'its code changed'
said 'keeping the dependence samples of'
did_not_say tracing
is_right
equals_full_run

sed -i 's/item >> 27/item >> 29/' score.c
build
redid_only first second "'score' changed"
said 'tracing the dependences of'

# A callee in another file starts to write a global. Training never runs it.
sed -i 's/{ fprintf/{ last_item = item; fprintf/' report.c
make CC=parloom-cc
is_right
build
redid_only first second "the call of 'complain' in 'main' may now write 'last_item'"

sed -i 's/rounds = 500/rounds = 450/' report.c
build
redid_only first second "the initial value of 'rounds' changed"
is_right
equals_full_run
