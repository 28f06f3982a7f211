# A build that names its own compiler still gives the parallel program.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

sed -i "s|[$](CC)|$(command -v gcc)|; 1i override CC = $(command -v gcc)" Makefile
# Steps between the compilations, and a probe that fails, are part of the build.
mv score.h score.in
cat >>Makefile <<'END'
PROBE := $(shell gcc -fno-such-option -E - </dev/null 2>&1)
export CPATH = made
main.o score.o mix.o: made/score.h
made/score.h:
	mkdir -p made && cp score.in $@
END
refuses 'add --bear' parloom build --no-timing --train './app 600' -- make
refuses 'Bear saw no compiler run' parloom build --no-timing --bear --train './app 600' -- make
parloom build --no-timing --bear --clean 'make clean' --train './app 600' -- make -j2
runs_in_parallel ./app
prints 'no code has changed' parloom build --no-timing
runs_in_parallel ./app
make clean
rm -r .parloom parloom.plan
mv score.in score.h

write_cmake_lists
CC=gcc cmake -G Ninja -B out -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
ninja -C out
parloom build --no-timing --compile-commands out/compile_commands.json --train 'out/app 600' \
  -- ninja -C out
runs_in_parallel out/app

printf '[\n{"directory": ".", "file": "a.c", "argumants": ["cc"]}]' >typo.json
refuses "typo.json:2: unknown key 'argumants'; did you mean 'arguments'" \
  parloom build --compile-commands typo.json
echo '[{"directory": ' >cut.json
refuses 'cut.json: .*line 2' parloom build --compile-commands cut.json
