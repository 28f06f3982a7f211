// What the models know of glibc's FILE: its public layout, and the flags of libio/libio.h.
#pragma once

#include <cstdio>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" std::FILE *_IO_iter_begin();
extern "C" const char _IO_file_jumps[];
extern "C" int __underflow(std::FILE *stream);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace parloom::speculate::models {

enum StreamFlag : unsigned short {
  ForeignBuffer = 0x1, ///< fclose must not free the buffer.
  Unbuffered = 0x2,
  NoReads = 0x4,
  NoWrites = 0x8,
  EndSeen = _IO_EOF_SEEN,
  ErrorSeen = _IO_ERR_SEEN,
  InBackup = 0x100, ///< Reading what ungetc pushed back; the main buffer is set aside.
  LineBuffered = 0x200,
  Putting = 0x800,
  NeedsNoLock = _IO_USER_LOCK,
};

/// Every FILE is followed by the table of its operations, which is _IO_file_jumps for a plain file.
struct WholeStream {
  std::FILE file;
  const void *operations;
};

/// The value of `_offset` while the stream does not know its descriptor's.
constexpr long unknownOffset = -1;

inline bool hasAny(const std::FILE *stream, int flags) { return (stream->_flags & flags) != 0; }

/// Open streams are chained from here, through `_chain`.
inline std::FILE *firstOpenStream() { return _IO_iter_begin(); }

/// Whether this is an open stream of bytes over a descriptor. `stream` may be any pointer.
inline bool isOpenByteStream(const std::FILE *stream) {
  for (const std::FILE *open = firstOpenStream(); open != nullptr; open = open->_chain)
    if (open == stream)
      return stream->_fileno >= 0 && stream->_mode <= 0;
  return false;
}

/// Whether writing this much would only fill the buffer, whatever pieces it came in.
inline bool fitsInBuffer(const std::FILE *stream, std::size_t size) {
  return hasAny(stream, Putting) && !hasAny(stream, Unbuffered | LineBuffered) &&
         stream->_IO_write_end - stream->_IO_write_ptr > static_cast<long>(size);
}

} // namespace parloom::speculate::models
