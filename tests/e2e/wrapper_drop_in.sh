# With a plan or without, the wrapper says, returns and leaves what Clang does.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

parloom build --no-timing --train './app 600' -- make
make clean
rm -r .parloom
mv parloom.plan "$scratch/plan"
printf 'nop\n.section .note.GNU-stack,""\n' >code.s
echo 'int warn(void) { int unused; return 0; }' >warn.c
echo 'int broken(' >broken.c
cp mix.c 'mélange à deux.c'
echo '-O2 -c "mélange à deux.c"' >arguments
cp -r . "$scratch/sources"

# outcome COMPILER COMMAND: its messages and status, and the names of the files that it leaves.
outcome() {
  rm -rf "$scratch/a trée" && cp -r "$scratch/sources" "$scratch/a trée" && cd "$scratch/a trée"
  cc=$1 bash -c "$2" 2>&1 <mix.c || echo "status $?"
  find . | sort
}

for plan in without with; do
  [[ $plan == without ]] || cp "$scratch/plan" "$scratch/sources/parloom.plan"
  while read -r command; do
    (outcome "$clang" "$command") >"$scratch/expected"
    (outcome parloom-cc "$command") | diff "$scratch/expected" - || fail "$plan a plan: $command"
  done <<'END'
$cc @arguments
$cc -E main.c
$cc -M main.c
$cc -O2 -S main.c
$cc -O2 -MD -c main.c score.c
$cc -O2 -x c -c - -o stdin.o
$cc -O2 -c main.c -o /dev/null
$cc -Werror -c code.s
$cc -Wall -c warn.c
$cc -Wall -Werror -c warn.c
$cc -c broken.c
$cc -O2 -Werror -c main.c && $cc -O2 -Dmain=second -c main.c -o 2.o && $cc -O2 main.o 2.o score.c mix.c && ./a.out 300
$cc -O2 -r main.c score.c -o part.o && $cc -O2 part.o mix.c && ./a.out 300
$cc -O2 -static main.c score.c mix.c && ./a.out 300
$cc -O2 -no-pie main.c score.c mix.c && ./a.out 300
$cc -O2 -flto main.c score.c mix.c && ./a.out 300
$cc -O2 -fsanitize=undefined main.c score.c mix.c && ./a.out 300
$cc -O2 -fopenmp -c main.c && $cc -O2 main.o score.c mix.c && ./a.out 300
$cc -O2 -fPIC -shared -Wl,--no-undefined main.c score.c mix.c -o all.so && $cc ./all.so && ./a.out 300
END
done

# The same plan gives the same bytes in another folder, and a debugger finds the loop's line.
cp "$scratch/plan" parloom.plan
cp -r . "$scratch/elsewhere"
make -s CC=parloom-cc
make -s -C "$scratch/elsewhere" CC=parloom-cc
cmp app "$scratch/elsewhere/app"
parloom-cc -O2 -g main.c score.c mix.c -o app
runs_in_parallel ./app
prints "Line $((hot_line + 1)) of \"main.c\" starts at" gdb -batch -ex "info line main.c:$((hot_line + 1))" app

printf "project('app', 'c')\nexecutable('app', 'main.c', 'score.c', 'mix.c')\n" >meson.build
CC=parloom-cc meson setup --buildtype=release out
ninja -C out
runs_in_parallel out/app
