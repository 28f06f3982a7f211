#include "runtime/speculate/models/cxx/streams/input_buffer.h"

#include "runtime/speculate/models/cxx/streams/late_output.h"
#include "runtime/speculate/models/cxx/streams/string_buffer.h"
#include "runtime/speculate/models/descriptor_input.h"

namespace parloom::speculate::models {

void setBuffered(std::filebuf &file, std::size_t size) {
  char *start = load(file._M_buf);
  store(file._M_in_beg, start);
  store(file._M_in_cur, start);
  store(file._M_in_end, start + size);
  store(file._M_reading, size != 0);
}

InputBuffer::InputBuffer(std::streambuf &buffer) : buffer(buffer), kind(kindOf(buffer)) {
  if (kind != BufferKind::File)
    return;
  requireNoConversion(file());
  if ((load(file()._M_mode) & (std::ios::in | std::ios::out | std::ios::app)) != std::ios::in)
    stop("reads a file stream that is not open for that alone");
  if (load(file()._M_pback_init))
    stop("reads a character that was pushed back");
}

int InputBuffer::descriptor() const { return load(load(file()._M_file._M_cfile)->_fileno); }

std::size_t InputBuffer::fileRoom() const {
  return std::max<std::size_t>(load(file()._M_buf_size), 2) - 1;
}

std::string_view InputBuffer::buffered() const {
  return {load(buffer._M_in_cur), load(buffer._M_in_end)};
}

void InputBuffer::refillFromFile() {
  if (const auto size = readPredicted(descriptor(), load(file()._M_buf), fileRoom()))
    setBuffered(file(), *size);
  else
    buffer.sgetc();
}

std::string_view InputBuffer::window() {
  if (kind == BufferKind::Stdio)
    return stdio().window();
  if (const std::string_view bytes = buffered(); !bytes.empty())
    return bytes;
  if (kind == BufferKind::File)
    refillFromFile();
  else
    catchUpWithWriting(static_cast<std::stringbuf &>(buffer));
  return buffered();
}

void InputBuffer::advance(std::size_t count) {
  if (count == 0)
    return;
  if (kind != BufferKind::Stdio) {
    store(buffer._M_in_cur, buffer._M_in_cur + count);
    return;
  }
  store(stdioBuffer()._M_unget_buf, static_cast<unsigned char>(load(window()[count - 1])));
  stdio().advance(static_cast<long>(count));
}

void InputBuffer::takeNothing() {
  if (kind == BufferKind::Stdio)
    store(stdioBuffer()._M_unget_buf, EOF);
}

int InputBuffer::stepBack(int character) {
  if (kind == BufferKind::Stdio) {
    if (character == EOF)
      character = load(stdioBuffer()._M_unget_buf);
    if (character != EOF)
      stdio().stepBack(static_cast<char>(character));
    takeNothing();
    return character;
  }
  char *next = load(buffer._M_in_cur);
  if (next == load(buffer._M_in_beg) ||
      (character != EOF && load(next[-1]) != static_cast<char>(character)))
    stop("pushes back a character that it did not just read");
  store(buffer._M_in_cur, next - 1);
  return static_cast<unsigned char>(load(next[-1]));
}

std::size_t InputBuffer::readPastBuffer(char *to, std::size_t wanted) {
  const std::string_view rest = buffered();
  copyBytes(to, rest.data(), rest.size());
  advance(rest.size());
  for (std::size_t done = rest.size(); done < wanted;) {
    const auto size = readPredicted(descriptor(), to + done, wanted - done);
    if (!size)
      return done + buffer.sgetn(to + done, static_cast<std::streamsize>(wanted - done));
    if (*size == 0) {
      setBuffered(file(), 0);
      return done;
    }
    done += *size;
  }
  store(file()._M_reading, true);
  return wanted;
}

std::size_t InputBuffer::read(char *to, std::size_t wanted) {
  std::size_t done = 0;
  if (kind == BufferKind::Stdio) {
    done = wanted != 0 ? stdio().read(to, wanted) : 0;
    store(stdioBuffer()._M_unget_buf, done != 0 ? static_cast<unsigned char>(to[done - 1]) : EOF);
    return done;
  }
  if (kind == BufferKind::File && wanted > fileRoom())
    return readPastBuffer(to, wanted);
  while (done < wanted) {
    const std::string_view piece = window().substr(0, wanted - done);
    if (piece.empty())
      break;
    copyBytes(to + done, piece.data(), piece.size());
    advance(piece.size());
    done += piece.size();
  }
  return done;
}

std::streampos InputBuffer::seek(std::streamoff distance, std::ios::seekdir origin) {
  static_assert(std::ios::beg == SEEK_SET && std::ios::cur == SEEK_CUR &&
                std::ios::end == SEEK_END);
  if (kind == BufferKind::String)
    return seekInString(static_cast<std::stringbuf &>(buffer), distance, origin);
  if (kind == BufferKind::Stdio)
    stop("seeks in cin");
  const long unread = origin == std::ios::cur ? static_cast<long>(buffered().size()) : 0;
  if (origin == std::ios::cur && distance == 0) {
    const long offset = seekDescriptor(descriptor(), 0, SEEK_CUR);
    return offset < 0 ? -1 : offset - unread;
  }
  const long offset = seekDescriptor(descriptor(), distance - unread, origin);
  if (offset >= 0)
    setBuffered(file(), 0);
  return offset;
}

} // namespace parloom::speculate::models
