// Answers the guard that feedback/components/call_guard.cpp writes for each component.
#include "runtime/common/image.h"
#include "runtime/common/keep_dlerror.h"
#include "runtime/common/keep_errno.h"
#include "runtime/common/loader.h"
#include "runtime/common/system_libraries.h"
#include "runtime/heap/heap.h"

#include <atomic>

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
  /// What those define, and may call through the loader.
  const char *const *libraryNames;
  Function *ofLibraries;
  std::atomic<Answer> answer;
};

bool isSystems(const Function &function) {
  return isInSystemLibrary(function.address) ||
         (&__parloom_heap && __parloom_heap.interposesGlibc && heap::isHeapFunction(function.name));
}

bool isTakenByProgram(const char *name, const char *const *libraries) {
  dl_find_object holder;
  void *address = dlsym(RTLD_DEFAULT, name);
  if (!address || _dl_find_object(address, &holder) != 0)
    return false;
  while (*libraries && !std::string_view(holder.dlfo_link_map->l_name).ends_with(*libraries))
    ++libraries;
  return !*libraries;
}

bool loadLibraries(ComponentNeeds &needs) {
  const KeepErrno keepErrno;
  const KeepDlerror keepDlerror;
  for (const char *const *name = needs.libraryNames; *name; ++name)
    if (isTakenByProgram(*name, needs.libraries))
      return false;
  for (const char *const *library = needs.libraries; *library; ++library) {
    void *handle = dlopen(*library, RTLD_LAZY);
    if (!handle)
      return false;
    for (Function *function = needs.ofLibraries; function->name; ++function)
      if (!function->address)
        function->address = dlsym(handle, function->name);
  }
  for (const Function *function = needs.ofLibraries; function->name; ++function)
    if (!function->address)
      return false;
  // The libraries' destructors now run before the program's, which may still sort.
  return callAtExitOrUnload(
      [](void *own) { static_cast<ComponentNeeds *>(own)->answer = ComponentNeeds::No; }, &needs);
}

bool areMet(ComponentNeeds &needs) {
  for (const Function *function = needs.ofSystem; function->name; ++function)
    if (!isSystems(*function))
      return false;
  return !*needs.libraries || loadLibraries(needs);
}

} // namespace

extern "C" bool __parloom_meets_needs(ComponentNeeds *needs) {
  if (needs->answer == ComponentNeeds::Open) {
    // Tracked code must load nothing, and stops at the component anyway.
    if (&__parloom_heap && __parloom_heap.tracked)
      return true;
    if ((&__parloom_heap && !__parloom_heap.isSurveyed) || (*needs->libraries && !mayCallLoader()))
      return false;
    needs->answer = areMet(*needs) ? ComponentNeeds::Yes : ComponentNeeds::No;
  }
  return needs->answer == ComponentNeeds::Yes;
}

} // namespace parloom
