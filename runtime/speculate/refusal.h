#pragma once

#include <cstdint>

namespace parloom::speculate {

/// Why a stretch did not count.
struct Refusal {
  /// A phrase whose subject is the stretch, or null for no refusal.
  const char *reason = nullptr;
  /// A name or an address that completes the phrase.
  const char *name = nullptr;
  std::uintptr_t address = 0;

  explicit operator bool() const { return reason != nullptr; }
};

} // namespace parloom::speculate
