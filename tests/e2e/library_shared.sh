# A model that only a shared library links reports to the executable's runtime.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

cp "$programs"/library/tagg{ed,ing}.c "$programs/work.h" .
"$clang" -O2 tagged.c tagging.c -o serial
# shellcheck disable=SC2016 # The build expands it.
prints . parloom build --no-timing --train ./parallel -- bash -c '
  $CC -O2 -fPIC -shared tagged.c -o libtagged.so &&
    $CC -O2 tagging.c -L. -ltagged -Wl,-rpath,"$PWD" -o parallel'
same_result
calls_were_modelled
same_result retags
records_were_refused
