# The quick set of the differential generator's programs for MPI.
. "$(dirname "$0")/common.bash"

PARLOOM_BUILD_DIR=$build_dir JOBS=1 prints '^8 programs .*: 0 failed' "$tests/generator/run" --mpi 1 8
# Serial programs would agree too.
said ' 8 ran on several ranks, [1-8] had a guard fail'
