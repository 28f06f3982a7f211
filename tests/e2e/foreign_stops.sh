# A stretch ends where a library built without Parloom does more than compute.
. "$(dirname "$0")/foreign.bash"

# Bound from the start, so that each helper gets as far as the call.
build_library -Wl,-z,now
while read -r habit reason; do
  same_result "$habit" 0 300
  helpers_were_stopped
  ran_serially
  last_refusal_was "$reason"
done <<END
prints calls a library that calls printf
pointer calls a library that calls puts
kernel makes a system call
jumps calls a library that calls _?setjmp
END

for habit in rounds crashes; do
  for first in 160 200 240; do
    same_result $habit $first 300
  done
done
