// Handlers wait while a record is applied, so its output must not block: the reader of a pipe may
// never read on. Such a write is left to plain code, where a signal can interrupt it.
#pragma once

#include <cstddef>

namespace parloom::speculate {

class OutputRoom {
public:
  /// Whether every pipe, socket and terminal will take this many more bytes, and what a stream may
  /// flush with them. Gives slow readers a moment.
  bool take(std::size_t bytes);

private:
  std::size_t left = 0;
};

} // namespace parloom::speculate
