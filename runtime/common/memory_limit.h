#pragma once

#include <sys/resource.h>

namespace parloom {

/// The runtime's stacks and libraries would then use up what the program may need later.
inline bool memoryIsLimited() {
  rlimit space{};
  rlimit data{};
  return getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur != RLIM_INFINITY ||
         getrlimit(RLIMIT_DATA, &data) != 0 || data.rlim_cur != RLIM_INFINITY;
}

} // namespace parloom
