#include "runtime/speculate/models/stretch_files.h"

#include "runtime/speculate/models/footprint.h"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <functional>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

StretchFile files[fileSlots];
PerformedStream performed[fileSlots];
// NOLINTNEXTLINE(misc-non-copyable-objects): these are only addresses, and are never opened.
std::FILE standIns[fileSlots];

using FreeDescriptors = std::array<int, fileSlots>;

FreeDescriptors freeAtFork;
bool openedAny = false;

FreeDescriptors findFreeDescriptors() {
  const KeepErrno keep;
  FreeDescriptors found{};
  for (int number = 0, count = 0; count < fileSlots; ++number)
    if (fcntl(number, F_GETFD) < 0)
      found[count++] = number;
  return found;
}

/// Finds a wrong prediction before anything is performed.
bool checkFreeDescriptors(Action &action, std::span<Action *const> /*all*/) {
  return payloadOf<FreeDescriptors>(action) == findFreeDescriptors();
}

constexpr ActionKind numbersKind{"expects other descriptors to be free", checkFreeDescriptors,
                                 nullptr, nullptr};

void stopIfAnyOpen() {
  if (std::ranges::any_of(files, [](const auto &file) { return file.use != FileUse::Closed; }))
    stop("keeps a file open from one iteration to the next");
}

void beginStretch() {
  stopIfAnyOpen();
  openedAny = false;
}

void endStretch() {
  stopIfAnyOpen();
  if (openedAny)
    addActionWith(numbersKind, freeAtFork);
}

ModelHooks hooks{.beforeFork = [] { freeAtFork = findFreeDescriptors(); },
                 .beginStretch = beginStretch,
                 .endStretch = endStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

int openSlot(FileUse use, int source) {
  StretchFile *file = std::ranges::find(files, FileUse::Closed, &StretchFile::use);
  if (file == std::end(files))
    stop("has too many files open");
  *file = {use, {source, 0}, nullptr};
  openedAny = true;
  return static_cast<int>(file - files);
}

void closeSlot(int slot) {
  if (files[slot].use == FileUse::Reading)
    close(files[slot].readable.source);
  files[slot] = {};
}

StretchFile &fileInSlot(int slot) { return files[slot]; }

int descriptorFor(int slot) { return freeAtFork[slot]; }

int slotOfDescriptor(int descriptor) {
  for (int slot = 0; slot < fileSlots; ++slot)
    if (files[slot].use != FileUse::Closed && descriptorFor(slot) == descriptor)
      return slot;
  return noSlot;
}

std::FILE *standInFor(int slot) { return standIns + slot; }

int slotOfStandIn(const std::FILE *stream) {
  const bool inside =
      !std::less()(stream, standInFor(0)) && std::less()(stream, std::end(standIns));
  return inside ? static_cast<int>(stream - standIns) : noSlot;
}

PerformedStream &performedIn(int slot) { return performed[slot]; }

std::FILE *realStream(std::FILE *stream) {
  const int slot = slotOfStandIn(stream);
  return slot != noSlot ? performed[slot].stream : stream;
}

} // namespace parloom::speculate::models
