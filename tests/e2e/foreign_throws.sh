# An exception would run a library's handlers without the guard, so it ends the stretch.
. "$(dirname "$0")/speculation.bash"

"$clangxx" -O2 "-I$programs" -fPIC -shared -DLIBRARY "$programs/foreign/throwing.cpp" -Wl,-z,now \
  -o libvisit.so
parallelize "$programs/foreign/throwing.cpp" '' -L. -lvisit "-Wl,-rpath,$PWD"
same_result
helpers_worked_well
for thrower in library callback; do
  same_result $thrower
  helpers_were_stopped
done
