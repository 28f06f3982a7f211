#include "runtime/threads/loop_abi.h"

#include <cerrno>
#include <sys/mman.h>

std::int32_t __parloom_is_readable(const void *address, std::uint64_t size) {
  if (size == 0)
    return 1;
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  const std::uintptr_t page = begin & ~std::uintptr_t{4095};
  std::uintptr_t end;
  if (__builtin_add_overflow(begin, size, &end))
    return 0;
  const int savedErrno = errno;
  // The kernel takes the faults that loads would, and reports those that would raise a signal.
  const int status = madvise(reinterpret_cast<void *>(page), end - page, MADV_POPULATE_READ);
  errno = savedErrno;
  return status == 0;
}
