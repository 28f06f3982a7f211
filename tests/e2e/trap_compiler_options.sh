# With a plan, options that change code generation or linking change no result.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/allocating.c" ''

while read -ra flags; do
  build_both allocating.c "${flags[@]}"
  same_result
  helpers_worked
done <<'END'
-Os -g
-fPIC -fno-plt -fvisibility=hidden
-ffunction-sections -fdata-sections -Wl,--gc-sections -s
-D_FORTIFY_SOURCE=2 -fstack-protector-all -fcf-protection -fstack-clash-protection -Wl,-z,now
-ftrapv -fno-builtin -fexceptions
END

# These may stay serial.
for flag in -flto -flto=thin -finstrument-functions -fsanitize=safe-stack; do
  build_both allocating.c $flag
  same_result
done

# Coverage counts are output too.
build_both allocating.c -fprofile-instr-generate
same_in_shell "LLVM_PROFILE_FILE=raw \$program &&
  llvm-profdata-$llvm_version show --all-functions --counts raw && rm raw"
grep -q 'Block counts: .300, 300' "$scratch/got/.stdout"
