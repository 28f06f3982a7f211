#include "runtime/threads/tbb_library.h"

#include "runtime/heap/heap.h"
#include "runtime/threads/x86_64.h"

#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <sys/auxv.h>
#include <unwind.h>

// A static executable has no loader.
#pragma weak dladdr
#pragma weak dlerror
#pragma weak dlopen
#pragma weak dlsym

namespace parloom::threads {
namespace {

namespace d1 = tbb::detail::d1;

constexpr const char *libraryName = "libtbb.so.12";
/// The pool rests on how this release makes and ends its workers.
constexpr const char *knownRelease = "2021.8";

struct {
  const char *(*release)();
  void (*create)(d1::global_control &);
  std::size_t (*activeValue)(int);
  void (*initialize)(d1::task_arena_base &);
  void (*enqueue)(d1::task &, d1::task_arena_base *);
  void (*wait)(d1::task_arena_base &);
  void (*terminate)(d1::task_arena_base &);
  void (*assertionFailure)(const char *, int, const char *, const char *);
  void *(*beginCatch)(void *);
  void (*endCatch)();
} library;

bool threw;

/// Whether nothing but `file` gives the process this symbol.
bool isOnlyFrom(const char *file, const char *symbol) {
  void *address = dlsym(RTLD_DEFAULT, symbol);
  dlerror();
  Dl_info holder{};
  return !address ||
         (dladdr(address, &holder) && std::strcmp(basename(holder.dli_fname), file) == 0);
}

/// `catch (...) {}` without libstdc++: the frame goes on as if its call had returned.
_Unwind_Reason_Code catchAll(int, _Unwind_Action actions, _Unwind_Exception_Class,
                             _Unwind_Exception *exception, _Unwind_Context *) {
  if ((actions & _UA_SEARCH_PHASE) != 0)
    return _URC_HANDLER_FOUND;
  library.beginCatch(exception);
  library.endCatch();
  threw = true;
  return _URC_INSTALL_CONTEXT;
}

} // namespace

bool mayLoadTbb() {
  if (getauxval(AT_BASE) == 0 || !dlopen)
    return false;
  // TBB would print its version.
  if (const char *verbose = std::getenv("TBB_VERSION"); verbose && std::atoi(verbose) == 1)
    return false;
  // The program's own allocator would see TBB's requests, and from several threads.
  const bool usesGlibcs =
      (&__parloom_heap && __parloom_heap.interposesGlibc) || isOnlyFrom("libc.so.6", "malloc");
  return usesGlibcs && isOnlyFrom("libstdc++.so.6", "_Znwm") &&
         isOnlyFrom("libstdc++.so.6", "_Znam");
}

bool tbbIsLoaded() {
  const bool isLoaded = dlopen(libraryName, RTLD_LAZY | RTLD_NOLOAD) != nullptr;
  dlerror();
  return isLoaded;
}

bool loadTbb() {
  // Bound deeply, TBB calls libc even where the program has a `getenv` or `strdup` of its own. It
  // would load its allocator in the usual way, and libstdc++, which others may use, in the deep
  // one.
  dlopen("libstdc++.so.6", RTLD_LAZY);
  dlopen("libtbbmalloc.so.2", RTLD_LAZY | RTLD_DEEPBIND);
  void *handle = dlopen(libraryName, RTLD_LAZY | RTLD_DEEPBIND);
  const auto bind = [handle]<typename Function>(Function *&entry, const char *symbol) {
    entry = reinterpret_cast<Function *>(dlsym(handle, symbol));
    return entry != nullptr;
  };
  const bool isBound =
      handle && bind(library.release, "TBB_runtime_version") &&
      std::strcmp(library.release(), knownRelease) == 0 &&
      bind(library.create, "_ZN3tbb6detail2r16createERNS0_2d114global_controlE") &&
      bind(library.activeValue, "_ZN3tbb6detail2r127global_control_active_valueEi") &&
      bind(library.initialize, "_ZN3tbb6detail2r110initializeERNS0_2d115task_arena_baseE") &&
      bind(library.enqueue, "_ZN3tbb6detail2r17enqueueERNS0_2d14taskEPNS2_15task_arena_baseE") &&
      bind(library.wait, "_ZN3tbb6detail2r14waitERNS0_2d115task_arena_baseE") &&
      bind(library.terminate, "_ZN3tbb6detail2r19terminateERNS0_2d115task_arena_baseE") &&
      bind(library.assertionFailure, "_ZN3tbb6detail2r117assertion_failureEPKciS3_S3_") &&
      bind(library.beginCatch, "__cxa_begin_catch") && bind(library.endCatch, "__cxa_end_catch");
  dlerror();
  return isBound;
}

[[gnu::noinline]] bool survivesTbb(void (*function)()) {
  PARLOOM_SET_PERSONALITY(catchAll);
  threw = false;
  function();
  return !threw;
}

} // namespace parloom::threads

namespace tbb::detail::r1 {

using parloom::threads::library;

void create(d1::global_control &control) { library.create(control); }
std::size_t global_control_active_value(int parameter) { return library.activeValue(parameter); }
void initialize(d1::task_arena_base &arena) { library.initialize(arena); }
void enqueue(d1::task &task, d1::task_arena_base *arena) { library.enqueue(task, arena); }
void wait(d1::task_arena_base &arena) { library.wait(arena); }
void terminate(d1::task_arena_base &arena) { library.terminate(arena); }
void assertion_failure(const char *location, int line, const char *expression,
                       const char *comment) {
  library.assertionFailure(location, line, expression, comment);
}

} // namespace tbb::detail::r1
