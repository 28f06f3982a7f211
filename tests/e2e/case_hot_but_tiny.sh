# A loop whose entries are too short stays serial, and the report says so.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/hot_but_tiny.c" '10000000'
reported '(.regions | length > 0) and all(.regions[]; .parallel | not)'
same_result 3000000
ran_serially
