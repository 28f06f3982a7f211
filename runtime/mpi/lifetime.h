// How the ranks start and end. Only rank 0 ever reaches main.
#pragma once

namespace parloom::mpi {

/// Whether this is the first thread of rank 0, in a job that has not ended, and no forked child.
bool leadsJob();

/// The process is about to end.
void endRank();

/// Dismisses the other ranks. What they still hold is lost.
void leaveForGood();

} // namespace parloom::mpi
