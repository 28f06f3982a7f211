// The state that every stream has: its format, its error bits, and its buffer.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <istream>

namespace parloom::speculate::models {

/// The state is a virtual base, so reaching it reads the stream's table pointer.
template <class Stream> std::ios &stateOf(Stream &stream) {
  noteRead(&stream, sizeof(void *));
  return stream;
}

/// basic_ios::clear. Stops rather than throw.
void setErrorBits(std::ios &state, std::ios::iostate bits);

/// ios_base's destructor. Stops if that would have anything to do.
void destroyState(const std::ios_base &state);

enum class BufferKind : std::uint8_t {
  String,
  File,
  /// That of cin, cout and cerr, until sync_with_stdio(false).
  Stdio,
};

/// Stops at any other class.
BufferKind kindOf(const std::streambuf &buffer);

/// A private stream in the same state, on which the library's own functions can run. Its buffer
/// relays their calls to the models of the real one. There is only one at a time.
class Mirror {
public:
  /// First flushes the stream that is tied to `original`, as the sentry of every call does.
  Mirror(std::ios &original, std::streambuf &relay);

  [[nodiscard]] static std::iostream &stream();
  /// Copies back what has changed.
  void finish();

private:
  std::ios &original;
};

} // namespace parloom::speculate::models
