// The functions of <string.h> that copy strings.
#include "runtime/speculate/models/footprint.h"

#include <cstdlib>

namespace parloom::speculate::models {
namespace {

/// Copies `length` bytes whose read is declared, and ends them. Returns the end.
char *storeString(char *to, const char *from, std::size_t length, std::size_t room) {
  stopOnOverflow(length + 1, room);
  stopOnOverlap(to, length + 1, from, length + 1);
  storeBytes(to, from, length);
  store(to[length], '\0');
  return to + length;
}

char *append(char *to, const char *from, std::size_t length, std::size_t room) {
  const std::size_t kept = readString(to);
  stopOnOverflow(kept, room);
  storeString(to + kept, from, length, room - kept);
  return to;
}

char *duplicate(const char *text, std::size_t length) {
  auto *copy = static_cast<char *>(std::malloc(length + 1));
  if (copy == nullptr)
    stop("runs out of memory");
  storeBytes(copy, text, length);
  store(copy[length], '\0');
  return copy;
}

} // namespace

MODEL(char *, __stpcpy_chk, char *to, const char *from, std::size_t room) {
  return storeString(to, from, readString(from), room);
}
MODEL(char *, stpcpy, char *to, const char *from) {
  return modelOf__stpcpy_chk(to, from, unlimited);
}

MODEL(char *, __strcpy_chk, char *to, const char *from, std::size_t room) {
  modelOf__stpcpy_chk(to, from, room);
  return to;
}
MODEL(char *, strcpy, char *to, const char *from) {
  return modelOf__strcpy_chk(to, from, unlimited);
}

MODEL(char *, stpncpy, char *to, const char *from, std::size_t size) {
  const std::size_t length = readString(from, size);
  stopOnOverlap(to, size, from, length < size ? length + 1 : length);
  storeBytes(to, from, length);
  fillBytes(to + length, 0, size - length);
  return to + length;
}

MODEL(char *, strncpy, char *to, const char *from, std::size_t size) {
  modelOfstpncpy(to, from, size);
  return to;
}
MODEL(char *, __strncpy_chk, char *to, const char *from, std::size_t size, std::size_t room) {
  stopOnOverflow(size, room);
  return modelOfstrncpy(to, from, size);
}

MODEL(char *, __strcat_chk, char *to, const char *from, std::size_t room) {
  return append(to, from, readString(from), room);
}
MODEL(char *, strcat, char *to, const char *from) {
  return modelOf__strcat_chk(to, from, unlimited);
}

MODEL(char *, __strncat_chk, char *to, const char *from, std::size_t limit, std::size_t room) {
  return append(to, from, readString(from, limit), room);
}
MODEL(char *, strncat, char *to, const char *from, std::size_t limit) {
  return modelOf__strncat_chk(to, from, limit, unlimited);
}

MODEL(char *, strdup, const char *text) { return duplicate(text, readString(text)); }
MODEL_ALIAS(__strdup, strdup);

MODEL(char *, strndup, const char *text, std::size_t limit) {
  return duplicate(text, readString(text, limit));
}
MODEL_ALIAS(__strndup, strndup);

} // namespace parloom::speculate::models
