# A build that CMake configures and Ninja runs, outside the source folder.
# shellcheck source=project.bash
source "$(dirname "$0")/project.bash"

write_cmake_lists
parloom build --no-timing --train 'out/app 600' \
  -- sh -c 'cmake -G Ninja -B out -DCMAKE_BUILD_TYPE=Release && ninja -C out'
runs_in_parallel out/app
# CMake's own trial compilations are no part of the project.
[[ $(jq length .parloom/compile_commands.json) == 3 ]]
prints 'no work to do' ninja -C out
