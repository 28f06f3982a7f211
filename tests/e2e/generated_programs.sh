# The quick set of the differential generator.
. "$(dirname "$0")/common.bash"

PARLOOM_BUILD_DIR=$build_dir JOBS=1 prints '^40 programs .*: 0 failed' "$tests/generator/run" 1 40
# Serial programs would agree too.
said ' [1-4][0-9] ran in parallel, [1-9][0-9]* had a record refused'
