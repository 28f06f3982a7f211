# A region in a library works, whoever built the program, and however it is loaded.
. "$(dirname "$0")/speculation.bash"

cp "$programs"/traps/linkage/*.c .
echo 'int hot(void); int main(void) { hot(); }' >caller.c
cat >build <<END
\$CC -O2 -I"$programs" -fPIC -shared inner.c -o "libinner-\$1.so" &&
  \$CC -O2 -I"$programs" -fPIC -shared -Dmain=hot -w main.c outer.c -lm -L. "-linner-\$1" \
    -Wl,-rpath,"$PWD" -o "\$1.so" &&
  \$CC -O2 caller.c "$PWD/\$1.so" -o "\$1"
END
CC=$clang sh build serial
prints . parloom build --no-timing --train ./parallel -- sh build parallel
same_result
helpers_worked_well

# Here the runtime may find that it came too late to take over the heap.
"$clang" caller.c "$PWD/parallel.so" -o parallel
same_result
build_both loader.c
same_in_shell "\$program \$program.so hot"
"$clang" loader.c -o parallel
same_in_shell "\$program \$program.so hot"
