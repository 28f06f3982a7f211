// A tracer: a sandboxed copy of the program that runs some iterations of one region, and writes
// their dependences as one sample. The program itself never runs traced code.
#pragma once

#include "runtime/abi.h"
#include "runtime/speculate/storage.h"

namespace parloom::trace {

/// Shared with the program. feedback/formats/samples.cpp reads its file.
struct SampleFile {
  static constexpr std::size_t capacity = std::size_t{256} << 20;

  std::uint64_t iterations;
  std::uint64_t length;

  char *text() { return reinterpret_cast<char *>(this + 1); }
};

struct Window {
  const abi::Region *region;
  abi::Frame *frame;
  SampleFile *sample;
  /// Whether no earlier iteration of the region has run in this process.
  bool isFirst;
  /// When to stop once two iterations are whole, and when to stop in any case.
  std::int64_t enoughNs;
  std::int64_t deadlineNs;
};

/// Takes a Window. Runs in the tracer.
[[noreturn]] void runTracer(void *argument);

} // namespace parloom::trace
