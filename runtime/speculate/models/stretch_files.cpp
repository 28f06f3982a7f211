#include "runtime/speculate/models/stretch_files.h"

#include "runtime/speculate/models/footprint.h"
#include "runtime/speculate/models/glibc_stream.h"

#include <algorithm>
#include <fcntl.h>
#include <functional>

namespace parloom::speculate::models {
namespace {

FileUse uses[fileSlots];
// NOLINTBEGIN(misc-non-copyable-objects): these are only addresses, and are never opened.
std::FILE readStandIns[fileSlots];
std::FILE createdStandIns[fileSlots];
// NOLINTEND(misc-non-copyable-objects)

struct FreeDescriptors {
  int numbers[fileSlots];
};

FreeDescriptors freeAtFork;
bool numbersUsed = false;

FreeDescriptors findFreeDescriptors() {
  const KeepErrno keep;
  FreeDescriptors found{};
  for (int number = 0, count = 0; count < fileSlots; ++number)
    if (fcntl(number, F_GETFD) < 0)
      found.numbers[count++] = number;
  return found;
}

bool checkFreeDescriptors(Action &action, std::span<Action *const> /*all*/) {
  return std::ranges::equal(payloadOf<FreeDescriptors>(action).numbers,
                            findFreeDescriptors().numbers);
}

constexpr ActionKind numbersKind{"other descriptors are free", checkFreeDescriptors, nullptr,
                                 nullptr};

void stopIfAnyOpen() {
  if (std::ranges::any_of(uses, [](FileUse use) { return use != FileUse::Closed; }))
    stop("keeps a file open from one iteration to the next");
}

void beginStretch() {
  stopIfAnyOpen();
  numbersUsed = false;
}

void endStretch() {
  stopIfAnyOpen();
  // The inline forms of getc_unlocked and its like would pass the calls that are put off.
  bool touched = stretchTouched(readStandIns, sizeof readStandIns) ||
                 stretchTouched(createdStandIns, sizeof createdStandIns);
  for (const std::FILE *open = firstOpenStream(); open != nullptr; open = open->_chain)
    touched = touched || stretchTouched(open, sizeof(std::FILE));
  if (touched)
    stop("uses the inside of a FILE");
  if (numbersUsed)
    addActionWith(numbersKind, freeAtFork);
}

ModelHooks hooks{[] { freeAtFork = findFreeDescriptors(); }, nullptr, beginStretch, endStretch,
                 nullptr};

[[gnu::constructor]] void addHooks() { addModelHooks(hooks); }

std::FILE *standInsFor(FileUse use) {
  return use == FileUse::ReadStream ? readStandIns : createdStandIns;
}

} // namespace

int openSlot(FileUse use) {
  stopInTail("opens a file in a tail");
  FileUse *slot = std::ranges::find(uses, FileUse::Closed);
  if (slot == std::end(uses))
    stop("has too many files open");
  *slot = use;
  return static_cast<int>(slot - uses);
}

void closeSlot(int slot) {
  stopInTail("closes a file in a tail");
  if (uses[slot] == FileUse::Closed)
    stop("closes a file twice");
  uses[slot] = FileUse::Closed;
}

FileUse useOf(int slot) { return uses[slot]; }

std::FILE *standInFor(int slot) { return standInsFor(uses[slot]) + slot; }

int slotOfStream(const std::FILE *stream, FileUse use) {
  const std::FILE *first = standInsFor(use);
  const bool inside = !std::less()(stream, first) && std::less()(stream, first + fileSlots);
  return inside ? static_cast<int>(stream - first) : noSlot;
}

int descriptorFor(int slot) {
  numbersUsed = true;
  return freeAtFork.numbers[slot];
}

int slotOfDescriptor(int descriptor) {
  for (int slot = 0; slot < fileSlots; ++slot)
    if (uses[slot] != FileUse::Closed && descriptorFor(slot) == descriptor)
      return slot;
  return noSlot;
}

} // namespace parloom::speculate::models
