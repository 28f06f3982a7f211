// Where starting MPI would hang or abort, rank 0 runs the program alone.
#pragma once

namespace parloom::mpi {

/// Gives the same answer on each rank.
bool mayJoinJob(const char *rank);

} // namespace parloom::mpi
