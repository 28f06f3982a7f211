// oneTBB's headers, bound to a library that is loaded only when a loop first pays.
//
// Their namespace is renamed, so that nothing here meets a program's own use of TBB, and the few
// entry points that they call are defined as forwarders. So programs link neither TBB nor
// libstdc++.
#pragma once

#define tbb parloom_tbb
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace parloom::threads {

/// Whether loading TBB would go unnoticed by the program.
bool mayLoadTbb();

bool tbbIsLoaded();
/// False also for a release that the pool was not written for.
bool loadTbb();

/// Calls `function`, and returns false if TBB threw an exception. One thread at a time.
bool survivesTbb(void (*function)());

} // namespace parloom::threads
