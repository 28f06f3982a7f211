// Calls that remove or rename a file, or change its attributes.
#include "runtime/speculate/models/paths.h"

#include <cstdio>
#include <fcntl.h>
#include <optional>
#include <unistd.h>
#include <utime.h>

namespace parloom::speculate::models {
namespace {

/// The outcome of a call that needs the file to exist, or with `creates`, not to.
Effect predictChange(const char *path, bool creates = false) {
  struct stat status{};
  const Effect found = lookAt(path, status, AT_SYMLINK_NOFOLLOW);
  if (creates && found.result == 0)
    return {-1, EEXIST};
  const bool isUnknown = inTail() || isChangedPath(path);
  noteChangedPath(path);
  return creates || isUnknown ? succeeds() : found;
}

template <class Call> int changeFile(const char *path, Call call) {
  return static_cast<int>(replayCall([=] { return predictChange(path); }, call, path));
}

template <class Call> int changeOpenFile(Call call) {
  return static_cast<int>(replayCall(succeeds, call));
}

} // namespace

MODEL(int, remove, const char *path) {
  return changeFile(path, [](const char *name) { return std::remove(name); });
}

MODEL(int, unlink, const char *path) {
  return changeFile(path, [](const char *name) { return unlink(name); });
}

MODEL(int, rmdir, const char *path) {
  return changeFile(path, [](const char *name) { return rmdir(name); });
}

MODEL(int, chmod, const char *path, mode_t permissions) {
  return changeFile(path, [=](const char *name) { return chmod(name, permissions); });
}

MODEL(int, chown, const char *path, uid_t user, gid_t group) {
  return changeFile(path, [=](const char *name) { return chown(name, user, group); });
}

MODEL(int, utime, const char *path, const utimbuf *times) {
  const auto copy = times != nullptr ? std::optional(load(*times)) : std::nullopt;
  return changeFile(path, [=](const char *name) { return utime(name, copy ? &*copy : nullptr); });
}

MODEL(int, mkdir, const char *path, mode_t permissions) {
  const auto predict = [=] {
    // A folder that every iteration makes sure of exists from the first one on.
    return isChangedPath(path) ? Effect{-1, EEXIST} : predictChange(path, true);
  };
  return static_cast<int>(
      replayCall(predict, [=](const char *name) { return mkdir(name, permissions); }, path));
}

MODEL(int, rename, const char *oldPath, const char *newPath) {
  const auto predict = [=] {
    noteChangedPath(newPath);
    return predictChange(oldPath);
  };
  const auto call = [](const char *from, const char *to) { return std::rename(from, to); };
  return static_cast<int>(replayCall(predict, call, oldPath, newPath));
}

MODEL(int, fchmod, int descriptor, mode_t permissions) {
  return changeOpenFile([=] { return fchmod(descriptor, permissions); });
}

MODEL(int, fchown, int descriptor, uid_t user, gid_t group) {
  return changeOpenFile([=] { return fchown(descriptor, user, group); });
}

MODEL(int, fsync, int descriptor) {
  return changeOpenFile([=] { return fsync(descriptor); });
}

} // namespace parloom::speculate::models
