# The runtime never calls the program's namesakes of libc's functions, and helpers respect --wrap.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/libc_names.c" '' -Wl,--wrap=malloc,--wrap=free
same_result
helpers_worked_well
same_result allocates
helpers_were_stopped
