// TBB's worker threads, as numbered seats on which a task can be started.
//
// Each seat is an arena with room for one worker. In one large arena the workers would create each
// other, and one that failed to would abort the program. This way the thread that opens the seats
// creates them all, so they inherit its signal mask, and a failure can be caught.
#pragma once

namespace parloom::threads {

/// Loads TBB, and starts `task` on each seat. The first tasks must not return before all have
/// begun, so that each gets a thread. If this fails, the seats must never be used or closed.
bool openSeats(unsigned count, void (*task)(unsigned seat));

/// False once the program has raised the limit of its own stack.
bool stacksSuffice();

/// For the child of a fork. As a thread that it knows ends, TBB takes a lock, which a worker of the
/// parent may have held.
void hideThreadFromTbb();

/// Lets TBB allocate what it needs for this thread, so that startSeat is safe in a signal handler.
bool introduceThread();

/// Starts the task again. The seat's last one must have done its work.
void startSeat(unsigned seat);

/// Waits for the tasks, and lets TBB end its threads.
void closeSeats();

} // namespace parloom::threads
