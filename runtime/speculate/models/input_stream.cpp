#include "runtime/speculate/models/input_stream.h"

#include "runtime/speculate/models/descriptor_input.h"
#include "runtime/speculate/models/effect.h"
#include "runtime/speculate/models/stretch_files.h"

#include <algorithm>
#include <cstdlib>
#include <sys/stat.h>

namespace parloom::speculate::models {
namespace {

/// A helper cannot predict the address that a stream's first read would give its buffer.
void allocateBuffers() {
  const KeepErrno keep;
  for (std::FILE *open = firstOpenStream(); open != nullptr; open = open->_chain) {
    struct stat status{};
    if (open->_IO_buf_base == nullptr && open->_mode <= 0 && hasAny(open, NoWrites) &&
        !hasAny(open, Unbuffered | LineBuffered | InBackup) &&
        reinterpret_cast<WholeStream *>(open)->operations == _IO_file_jumps &&
        fstat(open->_fileno, &status) == 0 && S_ISREG(status.st_mode))
      std::setvbuf(open, nullptr, _IOFBF, 0);
  }
}

ModelHooks hooks{.beforeFork = allocateBuffers};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

InputStream::InputStream(std::FILE *stream) : stream(stream) {
  if (isOwed())
    return;
  if (!hasAny(stream, NoWrites))
    stop("reads a stream that is open for writing");
  // With one of the first two flags, a refill would flush stdout.
  constexpr int unusual = Unbuffered | LineBuffered | NoReads | InBackup | ErrorSeen;
  if ((load(stream->_flags) & (unusual | NoWrites)) != NoWrites || load(stream->_mode) > 0)
    stop("reads a stream that is unbuffered, wide, or has failed");
}

std::FILE *InputStream::makeStandIn(int descriptor) {
  auto *whole = static_cast<WholeStream *>(std::malloc(sizeof(WholeStream)));
  if (whole == nullptr)
    stop("runs out of memory");
  fillBytes(whole, 0, sizeof *whole);
  whole->file._flags = NoWrites | NeedsNoLock;
  whole->file._fileno = descriptor;
  whole->file._offset = unknownOffset;
  whole->operations = _IO_file_jumps;
  return &whole->file;
}

void InputStream::freeStandIn(std::FILE *stream) {
  std::free(load(stream->_IO_buf_base));
  std::free(stream);
}

void InputStream::changeFlags(int added, int removed) {
  if (const int flags = (stream->_flags | added) & ~removed; flags != stream->_flags)
    store(stream->_flags, flags);
}

std::size_t InputStream::buffered() const {
  return load(stream->_IO_read_end) - load(stream->_IO_read_ptr);
}

void InputStream::requirePlainFile() const {
  if (load(reinterpret_cast<WholeStream *>(stream)->operations) != _IO_file_jumps)
    stop("reads a stream that is not a plain file");
}

std::size_t InputStream::prepareBuffer() {
  if (isOnItsOwn())
    return 0;
  requirePlainFile();
  if (stream->_mode == 0)
    store(stream->_mode, -1);
  if (load(stream->_IO_buf_base) == nullptr) {
    const std::size_t size = bufferSizeFor(load(stream->_fileno));
    char *buffer = size != 0 ? static_cast<char *>(std::malloc(size)) : nullptr;
    if (buffer == nullptr)
      return 0;
    store(stream->_IO_buf_base, buffer);
    store(stream->_IO_buf_end, buffer + size);
    changeFlags(0, ForeignBuffer);
  }
  return load(stream->_IO_buf_end) - stream->_IO_buf_base;
}

void InputStream::setBuffered(std::size_t size) {
  char *buffer = load(stream->_IO_buf_base);
  for (char **pointer : {&stream->_IO_read_base, &stream->_IO_read_ptr, &stream->_IO_write_base,
                         &stream->_IO_write_ptr, &stream->_IO_write_end})
    store(*pointer, buffer);
  store(stream->_IO_read_end, buffer + size);
}

void InputStream::countRead(std::size_t size) {
  if (size == 0)
    changeFlags(EndSeen, 0);
  if (load(stream->_offset) != unknownOffset)
    store(stream->_offset, size != 0 ? stream->_offset + static_cast<long>(size) : unknownOffset);
}

void InputStream::refill() {
  if (hasAny(stream, EndSeen))
    return;
  std::optional<std::size_t> size;
  if (const std::size_t room = prepareBuffer())
    size = readPredicted(load(stream->_fileno), stream->_IO_buf_base, room);
  if (!size) {
    __underflow(stream);
    return;
  }
  setBuffered(*size);
  countRead(*size);
}

std::string_view InputStream::window() {
  std::size_t size = buffered();
  if (size == 0) {
    refill();
    size = buffered();
  }
  return {stream->_IO_read_ptr, size};
}

int InputStream::take() {
  const std::string_view bytes = window();
  if (bytes.empty())
    return EOF;
  advance(1);
  return static_cast<unsigned char>(load(bytes[0]));
}

void InputStream::stepBack(char byte) {
  if (load(stream->_IO_read_ptr) <= load(stream->_IO_read_base) ||
      load(stream->_IO_read_ptr[-1]) != byte)
    stop("pushes back a character that it did not just read");
  advance(-1);
  changeFlags(0, EndSeen);
}

std::size_t InputStream::read(char *to, std::size_t wanted) {
  std::size_t done = 0;
  while (true) {
    if (const std::size_t size = std::min(buffered(), wanted - done)) {
      copyBytes(to + done, stream->_IO_read_ptr, size);
      advance(static_cast<long>(size));
      done += size;
    }
    const std::size_t left = wanted - done;
    if (left == 0)
      return done;
    const std::size_t room = prepareBuffer();
    if (left < room) {
      if (window().empty())
        return done;
      continue;
    }
    // Whole buffers' worth go straight to the caller, unless the buffer is tiny.
    std::optional<std::size_t> size;
    if (room != 0) {
      setBuffered(0);
      size =
          readPredicted(load(stream->_fileno), to + done, room < 128 ? left : left - left % room);
    }
    if (!size)
      return done + std::fread(to + done, 1, left, stream);
    countRead(*size);
    if (*size == 0)
      return done;
    done += *size;
  }
}

long InputStream::position() {
  requirePlainFile();
  long offset = load(stream->_offset);
  if (offset == unknownOffset)
    offset = seekDescriptor(load(stream->_fileno), 0, SEEK_CUR);
  return offset < 0 ? -1 : offset - static_cast<long>(buffered());
}

bool InputStream::seek(long distance, int origin) {
  // glibc may keep the buffer and leave the descriptor elsewhere, which its other users would see.
  if (!isOwed() && slotOfDescriptor(load(stream->_fileno)) == noSlot)
    stop("seeks in a stream that it did not open");
  if (origin == SEEK_CUR)
    distance -= static_cast<long>(buffered());
  if (seekDescriptor(stream->_fileno, distance, origin) < 0)
    return false;
  setBuffered(0);
  changeFlags(0, EndSeen);
  return true;
}

} // namespace parloom::speculate::models
