#pragma once

#include <cerrno>

namespace parloom {

/// Hides from the program what the runtime's own system calls do to errno.
class KeepErrno {
public:
  KeepErrno() = default;
  ~KeepErrno() { errno = saved; }
  KeepErrno(const KeepErrno &) = delete;
  KeepErrno &operator=(const KeepErrno &) = delete;

  const int saved = errno;
};

} // namespace parloom
