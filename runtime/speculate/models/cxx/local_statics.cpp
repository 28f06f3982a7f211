// The guards of local statics, as the library keeps them in a program with one thread, and the
// registration of their destructors.
#include "runtime/speculate/models/effect.h"

#include <cxxabi.h>

namespace parloom::speculate::models {

struct Guard {
  bool isDone;
  bool isUnderWay;
};

MODEL(int, __cxa_guard_acquire, Guard &guard) {
  if (load(guard.isDone))
    return 0;
  if (load(guard.isUnderWay))
    stop("initializes a static variable recursively");
  store(guard.isUnderWay, true);
  return 1;
}

MODEL(void, __cxa_guard_release, Guard &guard) { store(guard, Guard{true, false}); }

MODEL(void, __cxa_guard_abort, Guard &guard) { store(guard.isUnderWay, false); }

MODEL(int, __cxa_atexit, void (*destroy)(void *), void *object, void *library) {
  return static_cast<int>(
      replayCall(succeeds, [=] { return __cxxabiv1::__cxa_atexit(destroy, object, library); }));
}

} // namespace parloom::speculate::models
