# What a library built without Parloom reads is checked, and what it writes reaches the program.
. "$(dirname "$0")/foreign.bash"

for habit in none callback; do
  same_result $habit 0 280
  helpers_worked_well
done

# State that the library hides, and that training never saw.
for habit in counts thread errno; do
  same_result $habit 0 300
  records_were_refused
done

same_result errno 250 250
helpers_worked

# The helper may see a store of the value that is already there, or read memory that is read-only
# before and after it changes. Some of these pairs fall on both sides of a stretch's start.
for habit in flag table input; do
  for raise in 100 140 180; do
    same_result $habit $((raise + 35)) $((raise + 35)) $raise
    helpers_worked
  done
done

vectors=-msse2
! grep -qw avx /proc/cpuinfo || vectors=-mavx
for flags in -O0 $vectors -Wl,-z,now -Wl,-z,norelro; do
  build_library "$flags"
  same_result callback 0 300
  helpers_worked_well
done
