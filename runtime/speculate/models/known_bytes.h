// Lets a model skip the runtime for short accesses that tell it nothing new, as tracked code does.
#pragma once

#include "runtime/speculate/ready_ranges.h"
#include "runtime/speculate/shadow.h"

#include <cstring>

namespace parloom::speculate::models {

/// Tests the first and the last word of the bytes, which may overlap.
template <class Word>
[[gnu::always_inline]] inline bool endsHave(const std::uint8_t *shadow, std::size_t size,
                                            abi::Shadow bits) {
  const auto wanted = static_cast<Word>(0x0101010101010101 * bits);
  Word first = 0;
  Word last = 0;
  std::memcpy(&first, shadow, sizeof first);
  std::memcpy(&last, shadow + size - sizeof last, sizeof last);
  return (first & last & wanted) == wanted;
}

/// May be false for bytes that are known.
[[gnu::always_inline]] inline bool isKnown(const void *address, std::size_t size,
                                           abi::Shadow bits) {
  if (isInPrivateBlock(address))
    return true;
  if (mode != Mode::Body || size > 32)
    return false;
  const std::uint8_t *shadow = shadowOf(addressOf(address));
  if (size >= 8)
    return endsHave<std::uint64_t>(shadow, size, bits) &&
           (size <= 16 || endsHave<std::uint64_t>(shadow + 8, size - 16, bits));
  if (size >= 4)
    return endsHave<std::uint32_t>(shadow, size, bits);
  if (size >= 2)
    return endsHave<std::uint16_t>(shadow, size, bits);
  return size == 0 || endsHave<std::uint8_t>(shadow, size, bits);
}

[[gnu::always_inline]] inline void declareRead(const void *address, std::size_t size) {
  if (!isKnown(address, size, abi::Read))
    noteRead(address, size);
}

[[gnu::always_inline]] inline void declareWrite(void *address, std::size_t size) {
  if (!isKnown(address, size, abi::Written))
    noteWrite(address, size);
}

} // namespace parloom::speculate::models
