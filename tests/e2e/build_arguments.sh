# Commands stay text, are remembered, and rebuild only what they make.
# shellcheck disable=SC2016
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

odd='[a, b] $(touch oops) "c" --train'
training='[ -x app ] && ./app 300, && [ 1 ]'
parloom build --no-timing --train "$training" -- sh -c 'printf %s "$0" >got; make' "$odd"
[[ $(cat got) == "$odd" && ! -e oops ]]

rm got
prints 'as before: parloom build --train' parloom build --no-timing
grep -qF "$training" "$scratch/said"
[[ $(cat got) == "$odd" && ! -e oops ]]

# The first build's program is no product of the second.
cp app kept
parloom build --no-timing --train './other 300' -- parloom-cc -O2 main.c mix.c score.c -o other
cmp app kept
[[ -z $(find . -name '*.parloom-old') ]]

# A build in a copy of the project leaves the original's files alone.
cp -a . ../copy
cd ../copy
parloom build --no-timing --clean 'make clean' --train './app 300' \
  -- sh -c 'test -f ../project/app && make'
