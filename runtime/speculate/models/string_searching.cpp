// The functions of <string.h> and <strings.h> that measure, compare and search strings.
#include "runtime/speculate/models/footprint.h"

#include <cctype>
#include <strings.h>

namespace parloom::speculate::models {
namespace {

/// Declares the bytes up to the first at which the strings end or, after `fold`, differ.
template <class Fold>
void readCommonPrefix(const char *left, const char *right, std::size_t limit, Fold fold) {
  std::size_t size = 0;
  while (size < limit) {
    const auto a = static_cast<unsigned char>(left[size]);
    const auto b = static_cast<unsigned char>(right[size]);
    ++size;
    if (a == 0 || fold(a) != fold(b))
      break;
  }
  noteRead(left, size);
  noteRead(right, size);
}

constexpr auto keepCase = [](int byte) { return byte; };
constexpr auto ignoreCase = [](int byte) { return std::tolower(byte); };

/// Declares a search that examined `size` bytes from `found` on, or else the whole string.
const char *readUpToMatch(const char *text, const char *found, std::size_t size) {
  if (found != nullptr)
    noteRead(text, found - text + size);
  else
    readString(text);
  return found;
}

} // namespace

MODEL(std::size_t, strlen, const char *text) { return readString(text); }
MODEL(std::size_t, strnlen, const char *text, std::size_t limit) { return readString(text, limit); }

MODEL(int, strcmp, const char *left, const char *right) {
  readCommonPrefix(left, right, unlimited, keepCase);
  return std::strcmp(left, right);
}

MODEL(int, strncmp, const char *left, const char *right, std::size_t limit) {
  readCommonPrefix(left, right, limit, keepCase);
  return std::strncmp(left, right, limit);
}

MODEL(int, strcasecmp, const char *left, const char *right) {
  readCommonPrefix(left, right, unlimited, ignoreCase);
  return strcasecmp(left, right);
}

MODEL(int, strncasecmp, const char *left, const char *right, std::size_t limit) {
  readCommonPrefix(left, right, limit, ignoreCase);
  return strncasecmp(left, right, limit);
}

MODEL(int, strcoll, const char *left, const char *right) {
  readString(left);
  readString(right);
  return std::strcoll(left, right);
}

MODEL(const char *, strchr, const char *text, int byte) {
  return readUpToMatch(text, std::strchr(text, byte), 1);
}
MODEL_ALIAS(index, strchr);

MODEL(const char *, strchrnul, const char *text, int byte) {
  return readUpToMatch(text, strchrnul(text, byte), 1);
}

MODEL(const char *, strrchr, const char *text, int byte) {
  readString(text);
  return std::strrchr(text, byte);
}
MODEL_ALIAS(rindex, strrchr);

MODEL(const char *, strstr, const char *text, const char *wanted) {
  return readUpToMatch(text, std::strstr(text, wanted), readString(wanted));
}

MODEL(const char *, strcasestr, const char *text, const char *wanted) {
  return readUpToMatch(text, strcasestr(text, wanted), readString(wanted));
}

MODEL(const char *, strpbrk, const char *text, const char *set) {
  readString(set);
  return readUpToMatch(text, std::strpbrk(text, set), 1);
}

MODEL(std::size_t, strspn, const char *text, const char *set) {
  readString(set);
  return readUpToMatch(text, text + std::strspn(text, set), 1) - text;
}

MODEL(std::size_t, strcspn, const char *text, const char *set) {
  readString(set);
  return readUpToMatch(text, text + std::strcspn(text, set), 1) - text;
}

} // namespace parloom::speculate::models
