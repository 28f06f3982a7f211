// A tail's shadow starts blank, so that every access is reported. A long tail marks the bytes
// that it has reported, for the rest of that one run.
#pragma once

#include "runtime/speculate/shadow.h"

namespace parloom::speculate {

class TailMarks {
public:
  /// `distance` leads to the shadow that the tail tests.
  void begin(std::uintptr_t distance) {
    shadow = distance;
    reports = 0;
    marked.truncate(0);
  }

  void add(Span span, bool writes) {
    // For a short tail, the shadow's page faults would cost more than the reports.
    constexpr unsigned shortTail = 200;
    if (++reports <= shortTail || span.size() > pageSize || !programSpace.holds(span.begin))
      return;
    if (marked.size() != 0 && marked.end()[-1].end == span.begin)
      marked.end()[-1].end = span.end;
    else
      marked.push(span);
    for (std::uintptr_t at = span.begin; at < span.end; ++at)
      *pointerTo(at + shadow) |= writes ? abi::Written : abi::Read;
  }

  void end() {
    for (const Span span : marked)
      __builtin_memset(pointerTo(span.begin + shadow), abi::Unseen, span.size());
  }

private:
  std::uintptr_t shadow = 0;
  std::uint64_t reports = 0;
  Array<Span> marked;
};

inline constinit TailMarks tailMarks;

} // namespace parloom::speculate
