# The hot loop calls into a shared library, and the result goes to a file.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

parloom build --no-timing --train './app 300 out.txt' --train './app 400' --output out.txt \
  -- make -j4 LIBRARY=libscore.so
runs_in_parallel ./app
[[ $(cat out.txt) == "$("$serial" 300)" ]]
