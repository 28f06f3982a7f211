// Preloaded into a build that names its own compiler. As such a compiler starts, it becomes a
// wrapper.
#include "feedback/formats/environment.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

/// `names` has a slash on both sides of each.
bool isListed(const char *name, const char *names) {
  const std::size_t length = std::strlen(name);
  for (const char *at = names; length != 0 && (at = std::strstr(at, name)) != nullptr; ++at)
    if (at != names && at[-1] == '/' && at[length] == '/')
      return true;
  return false;
}

/// glibc hands a constructor the arguments of main.
[[gnu::constructor]] void redirect(int count, char **arguments) {
  const char *compilers = std::getenv(parloom::environment::compilers);
  if (count == 0 || compilers == nullptr || !isListed(basename(arguments[0]), compilers))
    return;
  const char *wrapper =
      std::strstr(basename(arguments[0]), "++") != nullptr ? "parloom-c++" : "parloom-cc";
  arguments[0] = const_cast<char *>(wrapper);
  execvp(wrapper, arguments);
  std::perror(wrapper);
  _exit(127);
}

} // namespace
