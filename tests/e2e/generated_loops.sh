# The quick set of the differential generator's loop programs.
. "$(dirname "$0")/common.bash"

PARLOOM_BUILD_DIR=$build_dir JOBS=1 prints '^10 programs .*: 0 failed' \
  "$tests/generator/run" --loops 1 10
# Serial programs would agree too.
said ' ([7-9]|10) ran on threads, ([7-9]|10) had a guard fail'
