# What a helper does beyond the program's exit leaves no trace.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/past_the_end.c" '300 300 none'
for misdeed in file crash hang; do
  same_result 1000 200 $misdeed
  helpers_worked
done
