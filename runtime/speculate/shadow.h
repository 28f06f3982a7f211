// A helper's shadow memory: one byte of abi::Shadow for each byte of the program.
#pragma once

#include "runtime/abi.h"
#include "runtime/speculate/storage.h"
#include "runtime/speculate/x86_64.h"

#include <algorithm>

namespace parloom::speculate {

/// Where Linux puts a position-independent program, with the helpers' heaps below it.
inline constexpr Span programSpace{heap::zoneBegin, 0x8000'0000'0000};
inline constexpr Span shadowSpace{0x0800'0000'0000, 0x4800'0000'0000};
inline constexpr std::uintptr_t shadowDistance = -std::uintptr_t{0x4000'0000'0000};

/// At this distance every shadow reads as unseen, so that all of a tail's accesses are reported.
extern std::uintptr_t blankShadowDistance;

/// The pages whose shadow is in use.
extern Array<std::uintptr_t> shadowedPages;

inline std::uint8_t *shadowOf(std::uintptr_t address) {
  return pointerTo(address + shadowDistance);
}

void addShadowedPages(Span span);

inline std::uint8_t &pageIsShadowed(std::uintptr_t address) {
  return *pointerTo(shadowSpace.begin + address / pageSize);
}

/// Call before changing the shadow of these bytes.
inline void useShadow(Span span) {
  if (span.begin / pageSize != (span.end - 1) / pageSize || !programSpace.holds(span.begin) ||
      !pageIsShadowed(span.begin))
    addShadowedPages(span);
}

inline void setShadow(Span span, abi::Shadow state) {
  __builtin_memset(shadowOf(span.begin), state, span.size());
}

/// Makes every byte unseen again.
void clearShadow();

/// Calls `visit(span, state)` for each run of equal shadow bytes. It may change later ones.
template <typename Visit> void forEachRun(Span span, Visit visit) {
  while (span.begin < span.end) {
    const std::uint8_t *shadow = shadowOf(span.begin);
    const Span run{span.begin, span.begin + cpu::runLength(shadow, span.size())};
    visit(run, static_cast<abi::Shadow>(*shadow));
    span.begin = run.end;
  }
}

} // namespace parloom::speculate
