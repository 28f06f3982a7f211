# The hot loop calls into a shared library, and the result goes to a file.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

for backend in speculation threads; do
  echo "backends = ['$backend']" >parloom.toml
  parloom build --no-timing --train './app 300 out.txt' --train './app 400' --output out.txt \
    -- make -j4 LIBRARY=libscore.so
  runs_in_parallel ./app
  [[ $(cat out.txt) == "$("$serial" 300)" ]]
  rm out.txt
done
