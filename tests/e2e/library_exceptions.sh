# Helpers throw and catch, but leave an exception that escapes the iteration to the program.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/exceptions.cpp" ""
same_result
calls_were_modelled
same_result escapes
helpers_worked
