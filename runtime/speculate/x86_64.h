// Everything in the speculative runtime that is specific to x86-64.
#pragma once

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

inline void relax() { _mm_pause(); }

/// The floating-point environment of both units.
class FloatState {
public:
  static FloatState current() {
    FloatState state;
    asm volatile("stmxcsr %0\n fnstcw %1\n fnstsw %2"
                 : "=m"(state.sse), "=m"(state.x87Control), "=m"(state.x87Status)::"memory");
    return state;
  }

  [[nodiscard]] bool sameControl(const FloatState &other) const {
    return ((sse ^ other.sse) & ~flagBits) == 0 && x87Control == other.x87Control;
  }

  [[nodiscard]] FloatState withoutFlags() const {
    FloatState state = *this;
    state.sse &= ~flagBits;
    state.x87Status &= ~flagBits;
    return state;
  }

  [[nodiscard]] FloatState withFlagsOf(const FloatState &other) const {
    FloatState state = *this;
    state.sse |= other.sse & flagBits;
    state.x87Status |= other.x87Status & flagBits;
    return state;
  }

  void restore() const {
    const FloatState now = current();
    if (now.sse != sse)
      asm volatile("ldmxcsr %0" ::"m"(sse) : "memory");
    if (now.x87Control == x87Control && ((now.x87Status ^ x87Status) & flagBits) == 0)
      return;
    std::uint16_t environment[14];
    asm volatile("fnstenv %0" : "=m"(environment));
    environment[0] = x87Control;
    environment[2] = (environment[2] & ~flagBits) | (x87Status & flagBits);
    asm volatile("fldenv %0" ::"m"(environment) : "memory");
  }

private:
  static constexpr std::uint32_t flagBits = 0x3f;
  std::uint32_t sse = 0;
  std::uint16_t x87Control = 0;
  std::uint16_t x87Status = 0;
};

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
