// Makes a helper's surviving blocks the program's.
#pragma once

#include "runtime/speculate/record.h"

namespace parloom::speculate {

/// The pages of a record's heap, as mapped in the program during one replay.
class SurvivorPages {
public:
  /// Maps what the replay will write, and reserves the bookkeeping. False on failure.
  bool map(const Record &record, std::uintptr_t survivorsEnd);
  /// Call for each survivor, once the record is certain to commit.
  void adopt(Span block);
  /// Gives back every page without a survivor. Returns the end of those that stay, or zero.
  std::uintptr_t trim();

private:
  Span mapped;
  heap::Slice *slice = nullptr;
  bool mayHoldLitter = false;
};

} // namespace parloom::speculate
