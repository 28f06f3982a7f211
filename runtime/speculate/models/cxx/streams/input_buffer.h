// Reading from a stream buffer. As with stdio, its get area is ordinary tracked memory, and only
// refilling it from a file is an effect.
#pragma once

#include "runtime/speculate/models/cxx/streams/stream_state.h"
#include "runtime/speculate/models/input_stream.h"

#include <ext/stdio_sync_filebuf.h>
#include <fstream>

namespace parloom::speculate::models {

/// Once plain code is on its own, the members that read may throw what the library does.
class InputBuffer {
public:
  explicit InputBuffer(std::streambuf &buffer);

  /// The buffered bytes, whose read the caller declares. Empty only at the end of the input.
  std::string_view window();
  void advance(std::size_t count);
  /// Records an attempt to take a character at the end of the input.
  void takeNothing();
  /// sputbackc, or with EOF, sungetc. Stops unless that only steps back in the buffer.
  int stepBack(int character);
  /// sgetn.
  std::size_t read(char *to, std::size_t wanted);
  std::streampos seek(std::streamoff distance, std::ios::seekdir origin);

  /// Whether the library sees a window at all, rather than one character at a time.
  [[nodiscard]] bool showsWindow() const { return kind != BufferKind::Stdio; }

private:
  using StdioBuffer = __gnu_cxx::stdio_sync_filebuf<char>;

  [[nodiscard]] StdioBuffer &stdioBuffer() const { return static_cast<StdioBuffer &>(buffer); }
  [[nodiscard]] InputStream stdio() const { return InputStream(load(stdioBuffer()._M_file)); }
  [[nodiscard]] std::filebuf &file() const { return static_cast<std::filebuf &>(buffer); }
  [[nodiscard]] int descriptor() const;
  [[nodiscard]] std::size_t fileRoom() const;
  [[nodiscard]] std::string_view buffered() const;
  void refillFromFile();
  std::size_t readPastBuffer(char *to, std::size_t wanted);

  std::streambuf &buffer;
  BufferKind kind;
};

/// Makes the get area the first `size` bytes of the file's buffer.
void setBuffered(std::filebuf &file, std::size_t size);

} // namespace parloom::speculate::models
