#include "runtime/speculate/models/paths.h"

#include "runtime/speculate/storage.h"

#include <fcntl.h>

namespace parloom::speculate::models {
namespace {

/// By hash. A collision, or a second name for a file, only spoils a prediction.
Table<bool> changedPaths;

std::uint64_t keyOf(const char *path) {
  std::uint64_t hash = 0;
  for (; *path != '\0'; ++path)
    hash = (hash ^ static_cast<unsigned char>(*path)) * 0x100000001b3;
  return hash << 1 | 1;
}

} // namespace

void noteChangedPath(const char *path) {
  if (mode != Mode::ReplayTail)
    changedPaths[keyOf(path)] = true;
}

bool isChangedPath(const char *path) { return changedPaths[keyOf(path)]; }

void prepareToLookAt(const char *path) {
  stopInTail("looks at a file in a tail");
  readString(path);
  if (isChangedPath(path))
    stop("looks at a file that it changes");
}

Effect lookAt(const char *path, struct stat &status, int flags) {
  return outcomeOf([&] { return fstatat(AT_FDCWD, path, &status, flags); });
}

Effect openWithoutTrace(const char *path, int flags) {
  flags |= O_RDONLY | O_NONBLOCK | O_NOCTTY;
  const Effect opened = outcomeOf([&] { return open(path, flags | O_NOATIME); });
  return opened.error == EPERM ? outcomeOf([&] { return open(path, flags); }) : opened;
}

} // namespace parloom::speculate::models
