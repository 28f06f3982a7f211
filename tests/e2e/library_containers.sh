# Helpers run strings, containers, casts and <random>, with the library's very results.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/containers.cpp" ""
same_result other seed
calls_were_modelled
