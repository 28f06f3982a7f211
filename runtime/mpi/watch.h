// Watches the program while parts of its arrays are on other ranks.
//
// An access to such a page faults, and the handler has it gathered. The kernel would not fault but
// fail, so system calls are trapped too. A few harmless ones are carried out in the handler. Before
// any other, everything is gathered and the watch ends; so the program can never see the handlers,
// nor fork, start a thread or change a mapping behind the runtime's back.
#pragma once

#include <csignal>

namespace parloom::mpi {

struct SignalUse {
  /// The signals for which the program has a handler.
  sigset_t handled;
  bool handlesFaults = false;
  /// Whether nothing that the program has set up stands in the way of a watch.
  bool allowsWatch = true;
};

/// Not during a watch, when it cannot have changed.
SignalUse surveySignals();

bool isWatching();
/// Ends the watch. By the time that `fork` made its system call it would hold the agent's locks.
void bringAllHome();
/// Begins, continues or ends the watch, as the pages' protection demands. Within a pause.
void followProtection();

/// Lets the runtime's own system calls through.
class PausedWatch {
public:
  PausedWatch();
  PausedWatch(const PausedWatch &) = delete;
  PausedWatch &operator=(const PausedWatch &) = delete;
  ~PausedWatch();
};

} // namespace parloom::mpi
