#include "runtime/common/keep_errno.h"
#include "runtime/common/pages.h"
#include "runtime/threads/loop_abi.h"

#include <sys/mman.h>

std::int32_t __parloom_is_readable(const void *address, std::uint64_t size) {
  if (size == 0)
    return 1;
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  const std::uintptr_t page = begin & -parloom::pageSize;
  std::uintptr_t end;
  if (__builtin_add_overflow(begin, size, &end))
    return 0;
  const parloom::KeepErrno keep;
  // The kernel takes the faults that loads would, and reports those that would raise a signal.
  return madvise(reinterpret_cast<void *>(page), end - page, MADV_POPULATE_READ) == 0;
}
