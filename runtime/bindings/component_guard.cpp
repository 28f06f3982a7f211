// Answers the guard that feedback/components/call_guard.cpp writes for each component.
#include "runtime/common/keep_dlerror.h"
#include "runtime/common/keep_errno.h"
#include "runtime/common/system_libraries.h"
#include "runtime/heap/heap.h"

#include <atomic>

// A static executable has no loader.
#pragma weak dlopen
#pragma weak dlsym

namespace parloom {
namespace {

struct Function {
  const char *name;
  void *address;
};

/// Each list ends with a null name.
struct ComponentNeeds {
  enum Answer : std::uint8_t { Open, Yes, No };

  const Function *ofSystem;
  const char *const *libraries;
  Function *ofLibraries;
  std::atomic<Answer> answer;
};

bool isSystems(const Function &function) {
  return isInSystemLibrary(function.address) ||
         (&__parloom_heap && __parloom_heap.interposesGlibc && heap::isHeapFunction(function.name));
}

bool areMet(const ComponentNeeds &needs) {
  for (const Function *function = needs.ofSystem; function->name; ++function)
    if (!isSystems(*function))
      return false;
  const KeepErrno keepErrno;
  const KeepDlerror keepDlerror;
  for (const char *const *library = needs.libraries; *library; ++library) {
    void *handle = dlopen ? dlopen(*library, RTLD_LAZY) : nullptr;
    if (!handle)
      return false;
    for (Function *function = needs.ofLibraries; function->name; ++function)
      if (!function->address)
        function->address = dlsym(handle, function->name);
  }
  const Function *missing = needs.ofLibraries;
  while (missing->name && missing->address)
    ++missing;
  return !missing->name;
}

} // namespace

extern "C" bool __parloom_meets_needs(ComponentNeeds *needs) {
  if (needs->answer == ComponentNeeds::Open) {
    // Tracked code must load nothing, and stops at the component anyway.
    if (&__parloom_heap && (__parloom_heap.tracked || !__parloom_heap.isSurveyed))
      return __parloom_heap.tracked != nullptr;
    needs->answer = areMet(*needs) ? ComponentNeeds::Yes : ComponentNeeds::No;
  }
  return needs->answer == ComponentNeeds::Yes;
}

} // namespace parloom
