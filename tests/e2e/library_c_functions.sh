# Helpers run libm, strings, conversions, sorting, generators, clocks and stdio output.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

parallelize "$programs/library/c_functions.c" ""
same_result other seed
calls_were_modelled
not grep -q 'libstdc++' <(ldd parallel)

parallelize c_functions.c "" -D_FORTIFY_SOURCE=2
same_result
calls_were_modelled
