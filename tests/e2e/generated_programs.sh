# The quick set of the differential generator.
. "$(dirname "$0")/common.bash"

PARLOOM_BUILD_DIR=$build_dir JOBS=1 prints '^30 programs .*: 0 failed' "$tests/generator/run" 101 130
# Serial programs would agree too.
said ' [1-3][0-9] ran in parallel, [1-9][0-9]* had a record refused'
