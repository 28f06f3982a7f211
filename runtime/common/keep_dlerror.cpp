#include "runtime/common/keep_dlerror.h"

#include "runtime/common/keep_errno.h"

#include <cstddef>
#include <dlfcn.h>
#include <sys/auxv.h>
#include <utility>

// A static executable has no loader.
#pragma weak dlerror
#pragma weak dlsym

namespace parloom {
namespace {

/// Of glibc's thread-local pointer to the message, from the thread pointer; 0 if it is not known.
std::ptrdiff_t offset;

char *threadPointer() { return static_cast<char *>(__builtin_thread_pointer()); }

void *&message() { return *reinterpret_cast<void **>(threadPointer() + offset); }

/// The first call delivers a message, and the second frees it.
void discardMessage() {
  dlerror();
  dlerror();
}

/// At the start, when the program has no message to lose.
[[gnu::constructor(101)]] void findMessage() {
  const KeepErrno keepErrno;
  if (getauxval(AT_BASE) == 0 || !dlsym || !dlerror)
    return;
  if (void *place = dlsym(RTLD_DEFAULT, "__libc_dlerror_result"))
    offset = static_cast<char *>(place) - threadPointer();
  else
    discardMessage();
}

} // namespace

KeepDlerror::KeepDlerror() {
  if (offset != 0)
    saved = std::exchange(message(), nullptr);
}

KeepDlerror::~KeepDlerror() {
  if (offset == 0)
    return;
  if (message() != nullptr)
    discardMessage();
  message() = saved;
}

} // namespace parloom
