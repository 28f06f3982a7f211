// How the ranks start and end. Only rank 0 ever reaches main.
#pragma once

namespace parloom::mpi {

/// Null unless a launcher such as mpirun has started this process.
const char *rankInJob();
/// Starts the program again under mpirun for `parloom build`, which cannot put that into the middle
/// of a training command.
void launchIfAsked(char **arguments);
/// The descriptor of a rank's standard error while that is silenced, or -1.
extern int keptErrorOutput;

/// Whether this is the first thread of rank 0, in a job that has not ended, and no forked child.
bool leadsJob();

/// The process is about to end.
void endRank();

/// Dismisses the other ranks. What they still hold is lost.
void leaveForGood();

} // namespace parloom::mpi
