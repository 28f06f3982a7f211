# Generated code fits a program's options, its own macros, and its own versions of libm's functions.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cat >old.c <<'END'
int printf(const char *, ...);
double sin(), cbrt(), x[200000], scale;
int main() {
  int i;
  scale = 3;
  for (i = 0; i < 200000; i++)
    x[i] = sin(i + 0.) + cbrt(i + 0.);
  printf("%a\n", x[199999]);
  return 0;
}
END
distribute '' old.c -w -fpack-struct
same_on_ranks 2
all_distributed

# Only rank 0 has set the scale.
echo 'extern double scale; double cbrt(double x) { return x / scale; }' >own.c
build_both old.c own.c -w
same_on_ranks 2
nest 'main#1' '.distributed_entries == 0 and (.last_refusal | test("cbrt. of its own"))'

refuses 'cannot be linked statically' parloom-cc -w -O2 old.c -static -lm

# The optimizer turns this into a call of exp2.
sed 's/cbrt(i + 0.)/pow(2., x[i] + 1)/; s/cbrt()/pow()/' -i old.c
sed s/cbrt/exp2/ -i own.c
build_both old.c own.c -w
same_on_ranks 2
nest 'main#1' '.last_refusal | test("exp2. of its own")'

sed -i 's/^  return 0;/#ifdef MPI_VERSION\n  return 1;\n#endif\n&/' old.c
distribute '' old.c -w
said "uses 'MPI_VERSION'"
same_on_ranks 2
