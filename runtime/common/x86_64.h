// What the runtimes share that is specific to x86-64.
#pragma once

#include <cstdint>
#include <emmintrin.h>

namespace parloom::cpu {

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

  /// The flags of both units in one number.
  [[nodiscard]] std::uint32_t flags() const {
    return (sse & flagBits) | (x87Status & flagBits) << 8;
  }

  [[nodiscard]] FloatState withFlags(std::uint32_t raised) const {
    FloatState state = *this;
    state.sse |= raised & flagBits;
    state.x87Status |= raised >> 8;
    return state;
  }

  [[nodiscard]] bool mayTrap() const { return (sse >> 7 & x87Control & flagBits) != flagBits; }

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

} // namespace parloom::cpu
