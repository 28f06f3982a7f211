// A stdio stream that is open only for reading.
//
// Its pointers, flags and buffer are ordinary tracked memory, which a head predicts like any other.
// Only filling the buffer is an effect, and happens just when glibc would do it. So the inline
// forms of getc_unlocked and feof_unlocked need no model.
#pragma once

#include "runtime/speculate/models/footprint.h"
#include "runtime/speculate/models/glibc_stream.h"

#include <string_view>

namespace parloom::speculate::models {

class InputStream {
public:
  /// Stops unless this is a buffered stream that is open only for reading.
  explicit InputStream(std::FILE *stream);

  /// A stream for a descriptor that the program has not opened yet, or has closed already.
  static std::FILE *makeStandIn(int descriptor);
  static void freeStandIn(std::FILE *stream);

  /// The buffered bytes, whose read the caller declares. Refills the buffer if there are none.
  /// Empty at the end of the file, and after an error.
  std::string_view window();
  void advance(long count) { store(stream->_IO_read_ptr, stream->_IO_read_ptr + count); }
  /// getc.
  int take();
  /// ungetc. Stops unless that only steps back in the buffer.
  void stepBack(char byte);
  /// fread.
  std::size_t read(char *to, std::size_t wanted);

  long position();
  /// Stops unless the stretch opened the stream.
  bool seek(long distance, int origin);

  [[nodiscard]] bool failed() const { return hasAny(stream, ErrorSeen); }

private:
  void requirePlainFile() const;
  [[nodiscard]] std::size_t buffered() const;
  /// Allocates the buffer on first use. Returns its size, or zero if the library must do that.
  std::size_t prepareBuffer();
  void setBuffered(std::size_t size);
  void countRead(std::size_t size);
  void refill();
  void changeFlags(int added, int removed);

  std::FILE *stream;
};

} // namespace parloom::speculate::models
