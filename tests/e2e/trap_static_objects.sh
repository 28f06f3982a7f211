# An object that a helper builds first is still built once, and destroyed at exit.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/static_objects.cpp" ''
same_result late
helpers_worked
