# Each block of commands in the manual runs as it stands, in a fresh copy of a small project. Each
# link leads somewhere, and each reason for a refusal has its entry.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

root=${tests%/*}
pages=("$root"/*.md "$root"/docs/*.md)

for page in "${pages[@]}"; do
  while IFS='#' read -r file heading; do
    target=${page%/*}/${file:-${page##*/}}
    [[ -e $target ]] || fail "$page links to $file"
    [[ -z $heading ]] || sed -n 's/^#* //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
      grep -x -- "$heading" >/dev/null || fail "$page links to $file#$heading"
  done < <(grep -oP '\]\(\K[^)]+' "$page")
done

grep -rhzoP '(keepSerial\(\s*[\w.>-]+,\s*|Unsafe\{|reasonId = |refuse\(\s*|return \{)"\K[a-z-]+(?="[,;])' "$root"/{feedback,toolchain} | tr '\0' '\n' |
  grep -vx -e openmp -e parallel | sort -u >reasons
(($(wc -l <reasons) > 20))
while read -r reason; do
  grep -qF "\`$reason\`" "$root/docs/refusals.md" || fail "no entry for $reason"
done <reasons

# No test may depend on the machine's pace.
mkdir bin
cat >bin/parloom <<END
#!/bin/bash
[[ \$1 != build && \$1 != check ]] || set -- "\$1" --no-timing "\${@:2}"
exec "$build_dir/bin/parloom" "\$@"
END
chmod +x bin/parloom
export PATH=$PWD/bin:$PATH HOME=$scratch CMAKE_PREFIX_PATH=$build_dir PARLOOM_BUILD_DIR=$build_dir

cp -r "$programs/manual" sample
cd sample
autoconf
git init -q
mkdir build && cp "$build_dir/cmake_install.cmake" build
ln -s "$build_dir/tests" build/tests
ln -s "$tests" tests
ln -s . your-project
cd ..

awk '/^```/ { fenced = !fenced }
  !fenced && /^    / && !/^    \.\/dev / { block += !inside; inside = 1; print >(block ".block"); next }
  { inside = 0 }' "${pages[@]}"
blocks=(*.block)
((${#blocks[@]} > 15))
for block in "${blocks[@]}"; do
  rm -rf copy && cp -a sample copy
  sed -i 's/PARLOOM_BUILD_DIR=build //' "$block"
  (cd copy && bash -ex "../$block") >log 2>&1 </dev/null || fail "$(tail -n 30 log)"
  ! grep -q 'parloom build' "$block" || grep -q app.c copy/parloom.plan ||
    fail "nothing is parallel after: $(cat "$block")"
done
