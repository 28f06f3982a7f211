// How much stack a thread of the runtime needs, to do whatever the main thread could.
#pragma once

#include <cstddef>
#include <link.h>
#include <span>
#include <sys/resource.h>

namespace parloom {

/// How far the main thread's stack may grow, taken as 1 GB if there is no limit.
inline std::size_t stackLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? std::size_t{1} << 30 : limit.rlim_cur;
}

/// glibc takes a new thread's thread-locals out of its stack.
inline std::size_t threadLocalBytes() {
  std::size_t bytes = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *image, std::size_t, void *sum) {
        for (const Elf64_Phdr &segment : std::span(image->dlpi_phdr, image->dlpi_phnum))
          if (segment.p_type == PT_TLS)
            *static_cast<std::size_t *>(sum) += segment.p_memsz + segment.p_align;
        return 0;
      },
      &bytes);
  return bytes;
}

} // namespace parloom
