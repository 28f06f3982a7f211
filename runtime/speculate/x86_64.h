// Everything in the speculative runtime that is specific to x86-64.
#pragma once

#include "runtime/common/x86_64.h"

#include <asm/hwcap2.h>
#include <cstddef>
#include <cstdint>
#include <emmintrin.h>
#include <linux/audit.h>
#include <sys/auxv.h>

namespace parloom::cpu {

inline constexpr std::uint32_t seccompArchitecture = AUDIT_ARCH_X86_64;

inline bool canSetShadowBase() { return (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) != 0; }

/// Tracked code finds the shadow of an address at this distance from it, through %gs.
inline void setShadowBase(std::uintptr_t base) {
  asm volatile("wrgsbase %0" ::"r"(base) : "memory");
}

inline std::uintptr_t shadowBase() {
  std::uintptr_t base = 0;
  asm volatile("rdgsbase %0" : "=r"(base));
  return base;
}

/// Whether each byte has all of `bits`.
inline bool allHave(const std::uint8_t *bytes, std::size_t size, std::uint8_t bits) {
  if (size < 16) {
    std::uint8_t common = bits;
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t i = 0; i < size; ++i)
      common &= bytes[i];
    return common == bits;
  }
  const auto at = [bytes](std::size_t offset) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i *>(bytes + offset));
  };
  const __m128i wanted = _mm_set1_epi8(static_cast<char>(bits));
  const auto holds = [wanted](__m128i common) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(common & wanted, wanted)) == 0xffff;
  };
  std::size_t done = 0;
  for (; done + 128 <= size; done += 128)
    if (!holds(at(done) & at(done + 16) & at(done + 32) & at(done + 48) & at(done + 64) &
               at(done + 80) & at(done + 96) & at(done + 112)))
      return false;
  __m128i common = at(size - 16);
#pragma clang loop vectorize(disable) unroll(disable)
  for (; done + 16 < size; done += 16)
    common &= at(done);
  return holds(common);
}

/// How many leading bytes equal the first.
inline std::size_t runLength(const std::uint8_t *bytes, std::size_t size) {
  const __m128i first = _mm_set1_epi8(static_cast<char>(bytes[0]));
  std::size_t done = 0;
  for (; done + 16 <= size; done += 16) {
    const __m128i next = _mm_loadu_si128(reinterpret_cast<const __m128i *>(bytes + done));
    if (const unsigned differs = _mm_movemask_epi8(_mm_cmpeq_epi8(next, first)) ^ 0xffff)
      return done + __builtin_ctz(differs);
  }
  while (done < size && bytes[done] == bytes[0])
    ++done;
  return done;
}

extern "C" [[gnu::weak]] void *__tls_get_addr(std::size_t *moduleAndOffset);

inline void touchThreadLocals(std::size_t module) {
  std::size_t index[] = {module, 0};
  if (__tls_get_addr)
    __tls_get_addr(index);
}

} // namespace parloom::cpu
