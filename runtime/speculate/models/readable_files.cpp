#include "runtime/speculate/models/readable_files.h"

#include "runtime/speculate/models/paths.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace parloom::speculate::models {
namespace {

constexpr int surveyedDescriptors = 256;

struct ProgramFile {
  bool isReadable;
  bool isUsed;
  ReadableFile file;
};

ProgramFile programFiles[surveyedDescriptors];

bool isRegularInput(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

/// The program moves on after the fork, so its offsets are noted before.
void surveyDescriptors() {
  const KeepErrno keep;
  pollfd candidates[surveyedDescriptors];
  for (int descriptor = 0; descriptor < surveyedDescriptors; ++descriptor)
    candidates[descriptor] = {descriptor, 0, 0};
  // One call tells which are closed. If it fails, each is tried.
  poll(candidates, surveyedDescriptors, 0);
  for (const pollfd &candidate : candidates) {
    const bool isInput = (candidate.revents & POLLNVAL) == 0 && isRegularInput(candidate.fd);
    const long offset = isInput ? lseek(candidate.fd, 0, SEEK_CUR) : -1;
    programFiles[candidate.fd] = {offset >= 0, false, {candidate.fd, offset}};
  }
}

bool isProgramsInput(int descriptor) {
  return descriptor >= 0 && descriptor < surveyedDescriptors && programFiles[descriptor].isReadable;
}

/// Opens the file anew, since a share in the program's opening would hold on to its flock.
bool keepOwnCopy(int descriptor) {
  if (!isProgramsInput(descriptor))
    return false;
  char path[32];
  std::snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
  const auto copy = static_cast<int>(openWithoutTrace(path, 0).result);
  const bool kept = copy >= 0 && dup2(copy, descriptor) == descriptor;
  close(copy);
  return programFiles[descriptor].isReadable = kept;
}

void beginStretch() {
  for (ProgramFile &file : programFiles)
    file.isUsed = false;
}

ModelHooks hooks{
    .beforeFork = surveyDescriptors, .needsDescriptor = keepOwnCopy, .beginStretch = beginStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

ReadableFile &readableFile(int descriptor) {
  stopInTail("reads a file in a tail");
  if (const int slot = slotOfDescriptor(descriptor); slot != noSlot) {
    if (fileInSlot(slot).use != FileUse::Reading)
      stop("reads a file that it writes");
    return fileInSlot(slot).readable;
  }
  if (!isProgramsInput(descriptor))
    stop("reads a pipe, a terminal or a file that is open for writing");
  noteHiddenState(&programFiles[descriptor], "the position in the input file");
  return programFiles[descriptor].file;
}

bool isFirstUse(int descriptor) {
  return isProgramsInput(descriptor) && !std::exchange(programFiles[descriptor].isUsed, true);
}

} // namespace parloom::speculate::models
