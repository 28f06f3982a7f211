// Gathers parts of distributed arrays when serial code needs them. For the agent.
#pragma once

#include "runtime/common/statistics.h"
#include "runtime/mpi/job.h"

namespace parloom::mpi {

/// The bytes and the time of later gathering count for this nest.
void chargeGatheringTo(Counts &counts);

/// Lets the program read or write the span, and more around it the more it has asked for.
void gather(Span span, bool writes);
void gatherAll();
/// The program has unmapped these pages.
void abandon(Span pages);

/// The other ranks' part in the three above.
void obey(Command command, Packet &packet);

} // namespace parloom::mpi
