# A plan for an older source costs speed at most.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/allocating.c" ''

# Edits elsewhere leave the region's name as it is.
sed -i 's/^int main/int unrelated(int n) { int s = 0; while (n) s += n-- * s; return s; }\n\n&/' allocating.c
build_both allocating.c
same_result
helpers_worked_well

sed -i 's/= work(i)/= work(i > 0 ? *results[i - 1] : 0)/' allocating.c
build_both allocating.c
same_result
helpers_were_overruled

# The name now belongs to another loop.
sed -i 's/^int main.*/&\n  for (unsigned long h = 1; h % 64; h = work(h)) printf("%lx\\n", h);/' allocating.c
build_both allocating.c
same_result

echo 'int main(void) { return 5; }' >allocating.c
build_both allocating.c
same_result
