# A clone stands for one function body. If another is linked or preloaded, it is not used.
. "$(dirname "$0")/speculation.bash"

cp "$programs"/traps/linkage/*.c .
cat >build <<END
\$CC -O2 -I"$programs" -fPIC -shared outer.c inner.c -lm -o "lib\$1.so" &&
  \$CC -O2 -I"$programs" main.c -L. "-l\$1" -Wl,-rpath,"$PWD" -o "\$1"
END
CC=$clang sh build serial
prints . parloom build --no-timing --train ./parallel -- sh build parallel
same_result
helpers_worked_well

for other in other_inner other_cbrt; do
  "$clang" -O2 "-I$programs" -fPIC -shared $other.c -o $other.so
  same_in_shell "LD_PRELOAD=$PWD/$other.so \$program"
  helpers_were_overruled
done

# The executable's own definition wins over the library's.
build_both main.c other_inner.c -L. -lparallel "-Wl,-rpath,$PWD"
same_result
helpers_were_overruled

build_both main.c outer.c inner.c
same_result
helpers_worked_well
build_both main.c outer.c other_inner.c inner.c -Wl,--allow-multiple-definition
same_result
helpers_were_overruled
build_both main.c outer.c inner.c other_cbrt.c
same_result
helpers_were_overruled
