#pragma once

#include <cstdint>

namespace parloom {

inline constexpr std::uintptr_t pageSize = 4096;

/// `unit` is a power of two.
constexpr std::uintptr_t roundUp(std::uintptr_t value, std::uintptr_t unit) {
  return (value + unit - 1) & ~(unit - 1);
}

} // namespace parloom
