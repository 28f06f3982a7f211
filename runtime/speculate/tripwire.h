// Watches the value that last spoiled a record.
//
// Often it changes only now and then, like the size of a buffer that grows. When it does, every
// helper at work has read the old value, and is better replaced at once than at the end of its
// round. This only saves time: each record is still checked in full.
#pragma once

#include "runtime/common/accessible.h"
#include "runtime/speculate/storage.h"

#include <cstring>
#include <utility>

namespace parloom::speculate {

class Tripwire {
public:
  void watch(std::uintptr_t staleByte, std::int64_t nowNs) {
    if (const std::uintptr_t word = staleByte & -sizeof value; word != address) {
      address = word;
      look(nowNs);
      changedNs = nowNs;
      isArmed = false;
    }
  }

  /// A value that changes in every round may be one that helpers predict, so it must first have
  /// stood still from a helper's start until its record was accepted.
  void noteAccepted(std::int64_t beganNs) { isArmed |= beganNs >= changedNs; }

  /// Whether the value was steady and has just changed.
  bool look(std::int64_t nowNs) {
    if (address == 0 || !isAccessible({address, address + sizeof value}, false))
      return false;
    const std::uint32_t before = value;
    std::memcpy(&value, pointerTo(address), sizeof value);
    if (value == before)
      return false;
    changedNs = nowNs;
    return std::exchange(isArmed, false);
  }

private:
  std::uintptr_t address;
  std::uint32_t value;
  std::int64_t changedNs;
  bool isArmed;
};

} // namespace parloom::speculate
