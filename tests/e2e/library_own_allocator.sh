# Library code never runs the program's own operator new untracked.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/own_allocator.cpp" ""
same_result
calls_were_modelled
same_result strings
helpers_were_stopped
