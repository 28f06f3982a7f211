# The Debian package holds a working Parloom, whose programs then need none of it.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

cpack --config "$build_dir/CPackConfig.cmake" -B "$scratch/package" >/dev/null
package=$(echo "$scratch"/package/parloom_*.deb)
for needed in "$clang" libtbb12 "libllvm$llvm_version" libfmt; do
  prints "$needed" dpkg-deb --field "$package" Depends
done
dpkg-deb --extract "$package" "$scratch/root"
PATH=$scratch/root/usr/bin:${PATH//"$build_dir/bin:"/}
ls "$scratch"/root/usr/share/man/man1/parloom{,-cc,-c++}.1

# shellcheck source=/dev/null
source "$scratch/root/usr/share/bash-completion/completions/parloom"
COMP_WORDS=(parloom ch) COMP_CWORD=1
_parloom parloom
[[ ${COMPREPLY[*]} == check ]]
COMP_WORDS=(parloom check --min) COMP_CWORD=2
_parloom parloom
[[ ${COMPREPLY[*]} == --min-speedup ]]
COMP_WORDS=(parloom emit --op)
_parloom parloom
[[ ${COMPREPLY[*]} == --openmp ]]
COMP_WORDS=(parloom components ret)
_parloom parloom
[[ ${COMPREPLY[*]} == retire ]]

parloom build --no-timing --train './app 600' -- make
rm -r "$scratch/root"
runs_in_parallel ./app
ldd app >loaded
not grep -Ei 'llvm|parloom|stdc' loaded
