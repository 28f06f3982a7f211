# Helpers open and close file streams, and a write that fails reaches the program.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/file_streams.cpp" ""
same_result
calls_were_modelled

same_result overflows
records_were_refused
same_in_shell "\$program >/dev/full"
helpers_were_overruled
