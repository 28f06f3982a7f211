#include "runtime/common/accessible.h"
#include "runtime/common/keep_errno.h"
#include "runtime/threads/loop_abi.h"

std::int32_t __parloom_is_readable(const void *address, std::uint64_t size) {
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  const parloom::Span span{begin, begin + size};
  const parloom::KeepErrno keep;
  return size == 0 || (!span.isEmpty() && parloom::isAccessible(span, false));
}
