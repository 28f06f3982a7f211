# Helpers open, read, create and remove files, which the program then does in order.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/files.c" "" -std=gnu23
same_result
calls_were_modelled

# Each of these spoils a record that is half performed, with some files open and others closed.
same_result links
records_were_refused
same_result astray
records_were_refused
same_in_shell "\$program >/dev/full"
records_were_refused
