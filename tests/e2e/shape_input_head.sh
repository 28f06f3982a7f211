# Helpers read ahead in redirected input. A pipe stays right.
. "$(dirname "$0")/speculation.bash"

seq -f '%g and the rest of a line, long enough to need several buffers' 300 >train.txt
parallelize "$programs/shapes/input_head.c" '<train.txt'

{ seq -f '%g and some other words' 1000 1350 && printf '7 with no newline'; } >other.txt
input=$PWD/other.txt same_result
helpers_worked_well
same_in_shell "cat $PWD/other.txt | \$program"

# The program stops early, and the next command reads on from where it left the file.
sed -i '250s/^/x/' train.txt
same_in_shell "{ \$program; cat; } <$PWD/train.txt"
helpers_worked
