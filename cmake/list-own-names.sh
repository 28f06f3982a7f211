#!/usr/bin/env bash
# Writes a version script that keeps a program's own qsort or send from MPI, which must reach libc's.
# usage: list-own-names.sh COMPILER MPI_LIBRARY OUTPUT
# shellcheck disable=SC2016
set -euo pipefail
export LC_ALL=C

names() { awk "$1"' { sub(/@.*/, "", $NF); print $NF }' | grep '^[a-z]' | sort -u; }
functions=$(nm -D --defined-only "$("$1" -print-file-name=libc.so.6)" "$("$1" -print-file-name=libm.so.6)" |
  names '$2 ~ /^[TWi]$/')
# Its components are loaded later, from folders beside it.
imports=$({
  ldd "$2" | awk '$3 ~ /^\// { print $3 }'
  find "$2" "$(dirname "$2")"/{openmpi3,../../pmix2} -name '*.so' 2>/dev/null || true
} | xargs nm -Du | names 'NF == 2')

# A process has one heap. The brackets keep a linker from demanding that the names exist.
{
  echo '{ local:'
  comm -12 <(echo "$functions") <(echo "$imports") | grep -Ev 'alloc|memalign|^free$' | sed 's/./[&]/; s/$/;/'
  echo '};'
} >"$3"
