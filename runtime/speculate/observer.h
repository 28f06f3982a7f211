// How the dependence tracer sees what models and the heap do, without being linked into every
// parallel program.
#pragma once

#include "runtime/speculate/storage.h"

namespace parloom::speculate {

struct Observer {
  void (*touched)(Span span, bool writes);
  void (*advancedHiddenState)(const void *key, const char *name, bool isPredictable);
  void (*allocated)(Span block);
  /// The latest call spent this long in code that has no probes.
  void (*ranUntraced)(std::int64_t ns);
  /// Does not return.
  void (*stopped)(const char *reason, const char *name);
};

/// Set in Mode::Trace.
extern const Observer *observer;

/// The number of live InternalHeap objects.
extern unsigned internalHeapUsers;

/// Like stop, with a name that completes the phrase.
[[noreturn]] void stopAt(const char *reason, const char *name);

/// The families of models that the program links.
extern ModelHooks *modelHooks;

inline void runModelHooks(void (*ModelHooks::*hook)()) {
  for (const ModelHooks *hooks = modelHooks; hooks; hooks = hooks->next)
    if (hooks->*hook)
      (hooks->*hook)();
}

} // namespace parloom::speculate
