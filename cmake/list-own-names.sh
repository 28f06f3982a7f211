#!/usr/bin/env bash
# Lists the functions that MPI calls by names which a program may use too, such as qsort, send and
# event_add: as a version script that hides the program's, and as strings for the runtime.
# usage: list-own-names.sh COMPILER MPI_LIBRARY VERSION_SCRIPT STRINGS
# shellcheck disable=SC2016
set -euo pipefail
export LC_ALL=C

names() { awk "$1"' { sub(/@.*/, "", $NF); print $NF }' | grep '^[a-z]' | sort -u; }
# Its components are loaded later, from folders beside it.
components=$(find "$2" "$(dirname "$2")"/{openmpi3,../../pmix2} -name '*.so' 2>/dev/null || true)
libraries=$(ldd "$2" | awk '$3 ~ /^\// { print $3 }')
functions=$(xargs nm -D --defined-only "$("$1" -print-file-name=libm.so.6)" <<<"$libraries" |
  names '$2 ~ /^[TWi]$/')
# A library calls its own functions through the loader, too.
calls=$(xargs readelf -rW <<<"$libraries $components" | grep -v '^File:' |
  awk '$3 ~ /JUMP_SLOT|GLOB_DAT|_64$/ { print $5 }' | names NF)
# A process has one heap. Names with MPI's own prefixes are not for programs.
shared=$(comm -12 <(echo "$functions") <(echo "$calls") |
  grep -Ev 'alloc|memalign|^free$|^(hwloc|mca|o?mpi|opal|orte|pmix)_')

# The brackets keep a linker from demanding that the names exist.
{
  echo '{ local:'
  sed 's/./[&]/; s/$/;/' <<<"$shared"
  echo '};'
} >"$3"
awk '{ print "\"" $0 "\"," }' <<<"$shared" >"$4"
