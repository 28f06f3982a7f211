# Rows that training saw apart turn out to overlap.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/row_stride.c" '800 500 500'
same_result 1000 500 512
helpers_worked_well
for stride in 499 0; do
  same_result 600 500 $stride
  records_were_refused
done
