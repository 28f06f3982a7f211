# What only the first trip sets up is neither predicted nor replayed: it costs one record.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/lazy_table.c" 300
not grep -q weigh <(sed -n '/^\[regions/,$p' parloom.plan)
same_result 600
counted 'accepted > 0 && refused <= 1'
