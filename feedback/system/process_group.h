// Ends the commands that Parloom runs, with all that they have started.
#pragma once

#include <sys/types.h>

namespace parloom {

/// A compiler that lived on could write its output after the clean-up.
void stopGroup(pid_t leader);

/// While it lives, the group is stopped even if this process is killed outright. The process that
/// sees to that shares this one's locks, so the next run waits for it.
class GuardedGroup {
public:
  explicit GuardedGroup(pid_t leader);
  GuardedGroup(const GuardedGroup &) = delete;
  GuardedGroup &operator=(const GuardedGroup &) = delete;
  ~GuardedGroup();

private:
  int lifeline = -1;
  pid_t guardian = -1;
};

} // namespace parloom
