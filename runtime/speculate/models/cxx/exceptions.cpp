// Exceptions that one stretch both throws and catches. The library's own unwinder runs them: it
// touches only the stack, constant tables, the new exception, and the lists that are watched here.
#include "runtime/speculate/models/cxx/exceptions.h"

#include "runtime/speculate/models/footprint.h"

#include <cxxabi.h>
#include <exception>

namespace parloom::speculate::models {
namespace {

/// The Itanium C++ ABI's __cxa_eh_globals.
struct ExceptionState {
  const void *innermostCaught;
  unsigned uncaughtCount;

  static ExceptionState current() {
    return *reinterpret_cast<ExceptionState *>(__cxxabiv1::__cxa_get_globals());
  }
  bool operator==(const ExceptionState &) const = default;
};

constexpr const char *escapes = "throws an exception that it does not catch";
constexpr const char *inherited = "handles an exception from before it began";

ExceptionState atFork;

void stopIfAnyIsAlive() {
  if (ExceptionState::current() != atFork)
    stop(escapes);
}

void requireOwnHandler() {
  stopInTail("catches an exception in a tail");
  if (ExceptionState::current().innermostCaught == atFork.innermostCaught)
    stop(inherited);
}

ModelHooks hooks{.beforeFork = [] { atFork = ExceptionState::current(); },
                 .beginStretch = stopIfAnyIsAlive,
                 .endStretch = stopIfAnyIsAlive};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

void prepareToThrow() {
  stopInTail("throws an exception in a tail");
  // This is a helper, so the program keeps its own handler.
  std::set_terminate([] { stop(escapes); });
}

MODEL(void, __cxa_throw, void *exception, std::type_info *type, void (*destroy)(void *)) {
  prepareToThrow();
  if (destroy != nullptr)
    destroy = reinterpret_cast<void (*)(void *)>(
        trackedVersionOf(reinterpret_cast<const void *>(destroy)));
  __cxxabiv1::__cxa_throw(exception, type, destroy);
}

MODEL(void, __cxa_rethrow) {
  requireOwnHandler();
  __cxxabiv1::__cxa_rethrow();
}

MODEL(void *, __cxa_begin_catch, void *exception) {
  stopInTail("catches an exception in a tail");
  if (ExceptionState::current().uncaughtCount == atFork.uncaughtCount)
    stop(inherited);
  return __cxxabiv1::__cxa_begin_catch(exception);
}

MODEL(void, __cxa_end_catch) {
  requireOwnHandler();
  __cxxabiv1::__cxa_end_catch();
}

} // namespace parloom::speculate::models
