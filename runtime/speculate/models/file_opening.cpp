// open and close.
#include "runtime/speculate/models/file_opening.h"

#include "runtime/speculate/models/paths.h"
#include "runtime/speculate/models/stretch_files.h"

#include <fcntl.h>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

constexpr const char *notRegular = "opens something other than a regular file";

Effect predictReading(const char *path, int flags) {
  prepareToLookAt(path);
  struct stat status{};
  if (const Effect found = lookAt(path, status); found.result != 0)
    return found;
  // Merely opening a device or a FIFO can have an effect.
  if (!S_ISREG(status.st_mode))
    stop(notRegular);
  const Effect opened = openWithoutTrace(path, flags & O_NOFOLLOW);
  if (opened.result < 0)
    return opened;
  return {descriptorFor(openSlot(FileUse::Reading, static_cast<int>(opened.result)))};
}

Effect predictWriting(const char *path, int flags) {
  struct stat status{};
  if (!isChangedPath(path)) {
    const Effect found = lookAt(path, status);
    if (found.result == 0 && (flags & O_EXCL) != 0)
      return {-1, EEXIST};
    if (found.result == 0 && !S_ISREG(status.st_mode))
      stop(notRegular);
    if (found.result != 0 && (flags & O_CREAT) == 0)
      return found;
  }
  noteChangedPath(path);
  return {descriptorFor(openSlot(FileUse::Writing))};
}

} // namespace

Effect predictOpen(const char *path, int flags) {
  stopInTail("opens a file in a tail");
  constexpr int known = O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_CLOEXEC | O_NOCTTY |
                        O_NOFOLLOW | O_NONBLOCK;
  if ((flags & ~known) != 0)
    stop("opens a file in a way that is not modelled");
  const bool onlyReads = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY;
  return onlyReads ? predictReading(path, flags) : predictWriting(path, flags);
}

int slotToClose(int descriptor) {
  stopInTail("closes a file in a tail");
  const int slot = slotOfDescriptor(descriptor);
  if (slot == noSlot)
    stop("closes a file that it did not open");
  return slot;
}

/// The last argument is junk unless the flags call for it, and the kernel then ignores it.
MODEL(int, open, const char *path, int flags, mode_t permissions) {
  return static_cast<int>(
      replayCall([=] { return predictOpen(path, flags); },
                 [=](const char *name) { return open(name, flags, permissions); }, path));
}
MODEL_ALIAS(open64, open);

MODEL(int, close, int descriptor) {
  const auto predict = [=] {
    const int slot = slotToClose(descriptor);
    if (fileInSlot(slot).stream != nullptr)
      stop("closes the descriptor of an open stream");
    closeSlot(slot);
    return succeeds();
  };
  return static_cast<int>(replayCall(predict, [=] { return close(descriptor); }));
}

} // namespace parloom::speculate::models
