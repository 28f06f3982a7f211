// Everything in the threads runtime that is specific to x86-64.
#pragma once

#include "runtime/common/x86_64.h"

#include <cstddef>
#include <ucontext.h>

extern "C" {
#define _Bool bool
#include <sys/platform/x86.h>
#undef _Bool
}

/// Makes `routine` the unwinder's personality routine for the enclosing function.
#define PARLOOM_SET_PERSONALITY(routine) asm volatile(".cfi_personality 0x1b, %c0" ::"i"(routine))

namespace parloom::cpu {

/// Twice a cache line, since lines are fetched in pairs.
inline constexpr std::size_t apart = 128;

/// Asks libc, since __builtin_cpu_supports needs libgcc.
inline bool hasWideVectors() { return CPU_FEATURE_ACTIVE(AVX2); }

/// Whether these bytes of a stack hold what the kernel saves when it calls a signal handler.
inline bool holdsSignalFrame(std::uintptr_t begin, std::uintptr_t end) {
  constexpr std::uint16_t userCodeSegment = 0x33;
  constexpr std::size_t reach = 1024;
  for (std::uintptr_t at = begin & ~std::uintptr_t{15}; at + reach <= end; at += 16) {
    const auto &saved = *reinterpret_cast<const ucontext_t *>(at);
    if (!saved.uc_link && reinterpret_cast<std::uintptr_t>(saved.uc_mcontext.fpregs) - at < reach &&
        static_cast<std::uint16_t>(saved.uc_mcontext.gregs[REG_CSGSFS]) == userCodeSegment)
      return true;
  }
  return false;
}

} // namespace parloom::cpu
