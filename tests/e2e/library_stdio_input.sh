# Helpers read ahead in a redirected file, and leave a pipe alone.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

make_text 5000 >train.txt
make_text 7001 >other.txt
parallelize "$programs/library/stdio_input.c" "<train.txt"
input=$PWD/other.txt same_result
calls_were_modelled
input=$PWD/other.txt same_result 200
calls_were_modelled

same_in_shell "cat $PWD/other.txt | \$program 100"
helpers_were_stopped
