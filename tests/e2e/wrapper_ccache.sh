# ccache, before or behind the wrapper, never serves an object that was made under another plan.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

parloom build --no-timing --train './app 600' -- make
rm -r .parloom
mv parloom.plan "$scratch/plan"
export CCACHE_DIR=$scratch/cache
mkdir "$scratch/masks"
ln -s "$(command -v ccache)" "$scratch/masks/$clang"
# ccache distrusts files that were written just now.
touch -d '1 hour ago' ./*.c ./*.h "$scratch/plan"

# follows_plan COMPILER
follows_plan() {
  rm -f parloom.plan
  make -s clean app CC="$1"
  is_plain app
  cp -p "$scratch/plan" parloom.plan
  make -s clean app CC="$1"
  runs_in_parallel ./app
  printf "version = 1\n[regions.'gone.c:main#1']\n[end]\n" >parloom.plan
  make -s clean app CC="$1" CFLAGS='-O2 -fPIC'
  is_plain main.o
  cp -p "$scratch/plan" parloom.plan
  make -s clean app CC="$1" CFLAGS='-O2 -fPIC'
  runs_in_parallel ./app
}

follows_plan 'ccache parloom-cc'
PATH=$scratch/masks:$PATH
follows_plan parloom-cc
ccache --zero-stats
follows_plan parloom-cc
prints 'cache_hit[[:space:]]+[1-9]' ccache --print-stats
