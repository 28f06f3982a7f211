// getenv and strerror.
#include "runtime/speculate/models/footprint.h"

#include <clocale>
#include <cstdlib>
#include <langinfo.h>
#include <unistd.h>

namespace parloom::speculate::models {

MODEL(char *, getenv, const char *name) {
  const std::size_t length = readString(name);
  char **entries = load(environ);
  if (entries == nullptr || length == 0)
    return nullptr;
  for (; load(*entries) != nullptr; ++entries) {
    char *entry = *entries;
    std::size_t same = 0;
    while (same < length && entry[same] == name[same])
      ++same;
    noteRead(entry, same + 1);
    if (same == length && entry[same] == '=')
      return entry + length + 1;
  }
  return nullptr;
}

MODEL(char *, strerror, int error) {
  // Only the untranslated messages are constants.
  if (strerrordesc_np(error) == nullptr ||
      std::strcmp(nl_langinfo(_NL_LOCALE_NAME(LC_MESSAGES)), "C") != 0)
    stop("asks for an error message that libc must compose");
  return std::strerror(error);
}

} // namespace parloom::speculate::models
