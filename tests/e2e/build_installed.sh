# An installed tree works from wherever it is moved, with no help from the build folder.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

cmake --install "$build_dir" --prefix "$scratch/prefix"
prefix="$scratch/moved prefix"
mv "$scratch/prefix" "$prefix"
PATH=${PATH//"$build_dir/bin:"/}

"$prefix/bin/parloom" build --no-timing --train './app 600' -- make CFLAGS='-O2 -v'
runs_in_parallel ./app
grep -qF "$prefix/lib/parloom/parloom-plugin.so" .parloom/logs/build.log
grep -qF "$prefix/lib/parloom/libparloom-runtime.a" .parloom/logs/build.log
ldd "$prefix"/bin/* "$prefix"/lib/parloom/*.so app >loaded
not grep -F -e "$build_dir/" -e "${tests%/*}/" .parloom/logs/build.log loaded
