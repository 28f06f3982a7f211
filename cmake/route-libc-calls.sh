#!/usr/bin/env bash
# usage: route-libc-calls.sh COMPILER ARCHIVE PREFIX
# Sends the archive's calls into libc through the table that runtime/libc_binding.cpp checks.
# A program may define `kill` or `strlen` itself, or wrap `free`, and the runtime means libc's.
set -euo pipefail
compiler=$1 archive=$2 prefix=$3
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Names with an underscore are not the program's to define. The loader's calls depend on their
# caller's address, and do the binding. A weak reference asks what the program has linked.
comm -12 <(nm --undefined-only "$archive" | awk '$1 == "U" { print $2 }' | grep -E '^[a-z]' | grep -v '^dl' | sort -u) \
  <(nm -D --defined-only "$("$compiler" -print-file-name=libc.so.6)" |
    awk '$2 ~ /^[TWi]$/ && sub(/@@.*/, "", $3) { print $3 }' | sort -u) >"$scratch/names"

sed "s/.*/& ${prefix}_&/" "$scratch/names" >"$scratch/renames"
objcopy --redefine-syms="$scratch/renames" "$archive"

while read -r name; do
  cat <<END
  .text
  .globl ${prefix}_$name
  .hidden ${prefix}_$name
  .type ${prefix}_$name, @function
${prefix}_$name:
  jmp *1f(%rip)
  .section parloom_libc, "awR"
  .balign 8
1: .quad $name, 2f
  .section .rodata
2: .asciz "$name"
END
done <"$scratch/names" >"$scratch/calls.s"
cat >>"$scratch/calls.s" <<END
  .section .init_array.00000, "aw"
  .quad __parloom_bind_libc
  .section .note.GNU-stack, ""
END
"$compiler" -c "$scratch/calls.s" -o "$scratch/${prefix}_calls.o"
ar rs "$archive" "$scratch/${prefix}_calls.o"
