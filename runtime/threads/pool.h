// The process's one pool of threads, which one entry of a loop has at a time. All of these may
// change errno, except where stated.
#pragma once

#include "runtime/threads/team.h"

namespace parloom::threads {

/// These two are cheap, write nothing, and keep errno.
bool poolIsBusy();
/// Whether this process will never have a pool.
bool poolIsLost();

/// Takes the pool, and holds this thread's signals until releasePool. Returns the number of threads
/// that a job may use, or 0 if the pool was not taken.
unsigned claimPool();
/// Keeps errno.
void releasePool();

/// These need the claim. The first starts the threads if need be, and must succeed before a job.
bool preparePool();
Member beginJob(const Job &job);

} // namespace parloom::threads
