// `parloom build --backend mpi`, after the serial program has run.
#pragma once

#include "feedback/flow/decision.h"

namespace parloom {

/// Throws Error if mpirun cannot start that many ranks here, or a training command calls it.
void checkLauncher(const Workspace &workspace, const Request &request, unsigned ranks);

struct Distribution : Decision {
  Fingerprints fingerprints;
};

/// From the surveys of the probed build. Leaves the program built from the plan.
Distribution distribute(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
                        double serialSeconds, bool timed);

} // namespace parloom
