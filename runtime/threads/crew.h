// The tasks that TBB's workers run.
//
// Waking a thread takes longer than a short loop. So a worker's task lingers after each job, and
// polls for the next, before it gives its thread back to TBB. The caller wakes only seat 1, and
// each seat wakes two more.
//
// Seat 0 of a team is the caller, who blocks all signals meanwhile, since asking which have a
// handler would cost more than the loop. TBB's seat 0 holds a watch instead. It sleeps, but looks
// now and then for a pending signal without a handler, such as Ctrl-C, and lets it act.
#pragma once

#include "runtime/threads/signals.h"
#include "runtime/threads/team.h"

namespace parloom::threads {

/// Call with all signals blocked. If it fails, the crew must never be used or stopped.
bool startCrew(unsigned workers);
/// Returns once no other thread runs the runtime's code.
void stopCrew();

/// Publishes the job, and wakes those that sleep. `held` is what the caller would not have blocked.
Member callCrew(const Job &job, SignalSet held);
void dismissCrew();

} // namespace parloom::threads
