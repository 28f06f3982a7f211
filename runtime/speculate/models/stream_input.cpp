// Unformatted input from stdio streams.
#include "runtime/speculate/models/input_stream.h"

#include <algorithm>
#include <cstdlib>

namespace parloom::speculate::models {
namespace {

/// Consumes what the buffer holds of a line, or at most `limit` bytes of that.
std::string_view takePiece(InputStream &input, char delimiter, std::size_t limit) {
  std::string_view piece = input.window().substr(0, limit);
  if (const std::size_t end = piece.find(delimiter); end != std::string_view::npos)
    piece = piece.substr(0, end + 1);
  noteRead(piece.data(), piece.size());
  input.advance(static_cast<long>(piece.size()));
  return piece;
}

bool resizeLine(char **line, std::size_t *room, char *old, std::size_t size) {
  void *resized = std::realloc(old, size);
  if (resized == nullptr)
    return false;
  store(*line, static_cast<char *>(resized));
  store(*room, size);
  return true;
}

} // namespace

MODEL(int, fgetc, std::FILE *stream) { return InputStream(stream).take(); }
MODEL_ALIAS(getc, fgetc);
MODEL_ALIAS(_IO_getc, fgetc);
MODEL_ALIAS(fgetc_unlocked, fgetc);
MODEL_ALIAS(getc_unlocked, fgetc);
MODEL_ALIAS(__uflow, fgetc);

MODEL(int, getchar) { return modelOffgetc(load(stdin)); }
MODEL_ALIAS(getchar_unlocked, getchar);

MODEL(int, ungetc, int byte, std::FILE *stream) {
  if (byte == EOF)
    return EOF;
  InputStream(stream).stepBack(static_cast<char>(byte));
  return static_cast<unsigned char>(byte);
}

MODEL(char *, fgets, char *line, int room, std::FILE *stream) {
  if (room <= 1)
    stop("reads a line into no room");
  InputStream input(stream);
  const std::size_t limit = room - 1;
  std::size_t size = 0;
  while (size < limit) {
    const std::string_view piece = takePiece(input, '\n', limit - size);
    storeBytes(line + size, piece.data(), piece.size());
    size += piece.size();
    if (piece.empty() || piece.back() == '\n')
      break;
  }
  if (size == 0 || (input.failed() && errno != EAGAIN))
    return nullptr;
  store(line[size], '\0');
  return line;
}
MODEL_ALIAS(fgets_unlocked, fgets);

MODEL(char *, __fgets_chk, char *line, std::size_t trueRoom, int room, std::FILE *stream) {
  stopOnOverflow(room, trueRoom);
  return modelOffgets(line, room, stream);
}

MODEL(long, getdelim, char **line, std::size_t *room, int delimiter, std::FILE *stream) {
  constexpr std::size_t firstRoom = 120;
  InputStream input(stream);
  if ((load(*line) == nullptr || load(*room) == 0) && !resizeLine(line, room, nullptr, firstRoom))
    return -1;
  std::size_t size = 0;
  while (true) {
    const std::string_view piece = takePiece(input, static_cast<char>(delimiter), unlimited);
    if (piece.empty())
      break;
    const std::size_t needed = size + piece.size() + 1;
    if (needed > *room && !resizeLine(line, room, *line, std::max(needed, 2 * *room)))
      return -1;
    storeBytes(*line + size, piece.data(), piece.size());
    size += piece.size();
    if (piece.back() == static_cast<char>(delimiter))
      break;
  }
  if (size == 0)
    return -1;
  store((*line)[size], '\0');
  return static_cast<long>(size);
}
MODEL_ALIAS(__getdelim, getdelim);

MODEL(long, getline, char **line, std::size_t *room, std::FILE *stream) {
  return modelOfgetdelim(line, room, '\n', stream);
}

MODEL(std::size_t, __fread_chk, void *to, std::size_t room, std::size_t size, std::size_t count,
      std::FILE *stream) {
  std::size_t wanted = 0;
  if (__builtin_mul_overflow(size, count, &wanted))
    stop("overflows a buffer");
  stopOnOverflow(wanted, room);
  return wanted == 0 ? 0 : InputStream(stream).read(static_cast<char *>(to), wanted) / size;
}

MODEL(std::size_t, fread, void *to, std::size_t size, std::size_t count, std::FILE *stream) {
  return modelOf__fread_chk(to, unlimited, size, count, stream);
}
MODEL_ALIAS(fread_unlocked, fread);

} // namespace parloom::speculate::models
