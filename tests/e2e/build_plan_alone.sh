# With the plan alone, another copy of the tree builds the parallel program.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

parloom build --no-timing --train './app 600' -- make
not grep -q "$scratch" parloom.plan

cp -r "$programs/project" "$scratch/other copy"
cp parloom.plan "$scratch/other copy"
cd "$scratch/other copy"
rm -r "$scratch/project"
make -j4 CC=parloom-cc
runs_in_parallel ./app
[[ ! -e .parloom ]]

# The depfiles name the plan, so Make notices a new one, and that it is gone.
make -q
write_empty_plan
touch -d '1 hour ago' ./*.o ./*.c ./*.h
make CC=parloom-cc
is_plain app
rm parloom.plan
make CC=parloom-cc
