#include "runtime/speculate/models/descriptor_input.h"

#include "runtime/speculate/models/effect.h"
#include "runtime/speculate/models/readable_files.h"

#include <algorithm>
#include <sys/stat.h>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// The bytes follow.
struct Read {
  int descriptor;
  /// Only the first offset can be checked before the reads are made.
  bool isFirst;
  /// Set by `perform`. Otherwise that has consumed nothing.
  bool cameTrue;
  long offset;
  std::size_t size;
  /// Whether the file ended before the call had what it wanted.
  bool isShort;
};

bool isAtOffset(const Read &call) {
  const KeepErrno keep;
  return lseek(call.descriptor, 0, SEEK_CUR) == call.offset;
}

bool checkRead(Action &action, std::span<Action *const> /*all*/) {
  const auto &call = payloadOf<Read>(action);
  return !call.isFirst || isAtOffset(call);
}

bool holdsBytes(Read &call) {
  static char piece[64 << 10];
  for (std::size_t done = 0; done < call.size;) {
    const std::size_t size = std::min(sizeof piece, call.size - done);
    if (pread(call.descriptor, piece, size, call.offset + done) != static_cast<long>(size) ||
        std::memcmp(piece, bytesAfter(call) + done, size) != 0)
      return false;
    done += size;
  }
  return !call.isShort || pread(call.descriptor, piece, 1, call.offset + call.size) == 0;
}

bool performRead(Action &action) {
  const KeepErrno keep;
  auto &call = payloadOf<Read>(action);
  return call.cameTrue = isAtOffset(call) && holdsBytes(call) &&
                         lseek(call.descriptor, call.size, SEEK_CUR) >= 0;
}

constexpr ActionKind readKind{"expects another position in an input file", checkRead, performRead,
                              nullptr};

struct stat statusOf(const ReadableFile &file) {
  struct stat status{};
  if (fstat(file.source, &status) != 0)
    stop("cannot read a file");
  return status;
}

std::size_t bufferSizeOf(const struct stat &status) {
  if (!S_ISREG(status.st_mode))
    return 0;
  return status.st_blksize > 0 ? std::min<std::size_t>(status.st_blksize, BUFSIZ) : BUFSIZ;
}

Read &predictRead(int descriptor, std::size_t wanted) {
  const KeepErrno keep;
  ReadableFile &file = readableFile(descriptor);
  const std::size_t left = std::max(statusOf(file).st_size - file.offset, 0L);
  const std::size_t size = std::min(wanted, left);
  Read &call = addActionWith(
      readKind, Read{descriptor, isFirstUse(descriptor), false, file.offset, size, size < wanted},
      size);
  if (size != 0 &&
      pread(file.source, bytesAfter(call), size, file.offset) != static_cast<long>(size))
    stop("reads a file that is not as long as it says");
  file.offset += static_cast<long>(size);
  return call;
}

Effect predictSeek(int descriptor, long distance, int origin) {
  ReadableFile &file = readableFile(descriptor);
  long offset = origin == SEEK_CUR ? file.offset : origin == SEEK_END ? statusOf(file).st_size : 0;
  if (origin < SEEK_SET || origin > SEEK_END || __builtin_add_overflow(offset, distance, &offset) ||
      offset < 0)
    stop("seeks to a place that does not exist");
  // The offset before this call is not the one that the next read expects.
  if (offset != file.offset || origin != SEEK_CUR)
    isFirstUse(descriptor);
  return {file.offset = offset};
}

} // namespace

std::optional<std::size_t> readPredicted(int descriptor, void *to, std::size_t wanted) {
  if (isOnItsOwn())
    return {};
  Read &call = isOwed() ? payloadOf<Read>(takeOwedAction()) : predictRead(descriptor, wanted);
  if (isOwed() && !call.cameTrue)
    return {};
  storeBytes(to, bytesAfter(call), call.size);
  return call.size;
}

long seekDescriptor(int descriptor, long distance, int origin) {
  return replayCall([=] { return predictSeek(descriptor, distance, origin); },
                    [=] { return lseek(descriptor, distance, origin); });
}

std::size_t bufferSizeFor(int descriptor) {
  return replayCall(
      [=] { return Effect{static_cast<long>(bufferSizeOf(statusOf(readableFile(descriptor))))}; },
      [=] {
        const KeepErrno keep;
        struct stat status{};
        return static_cast<long>(fstat(descriptor, &status) == 0 ? bufferSizeOf(status) : 0);
      });
}

MODEL(long, read, int descriptor, void *to, std::size_t wanted) {
  const std::optional<std::size_t> size = readPredicted(descriptor, to, wanted);
  return size ? static_cast<long>(*size) : read(descriptor, to, wanted);
}

MODEL(long, __read_chk, int descriptor, void *to, std::size_t wanted, std::size_t room) {
  stopOnOverflow(wanted, room);
  return modelOfread(descriptor, to, wanted);
}

MODEL(long, lseek, int descriptor, long distance, int origin) {
  return seekDescriptor(descriptor, distance, origin);
}
MODEL_ALIAS(lseek64, lseek);

} // namespace parloom::speculate::models
