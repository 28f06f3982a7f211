# Neither wait nor SIGCHLD shows a helper.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/own_children.c" '300'
same_result 300
helpers_worked
