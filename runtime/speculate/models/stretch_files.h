// The files that a stretch opens for itself, and must close again. Tracked code gets the descriptor
// that the program will get when it makes the call, and a stand-in for a stream.
#pragma once

#include <cstdint>
#include <cstdio>

namespace parloom::speculate::models {

/// How a helper predicts reads of a regular file.
struct ReadableFile {
  /// The helper's own descriptor.
  int source;
  long offset;
};

enum class FileUse : std::uint8_t { Closed, Reading, Writing };

struct StretchFile {
  FileUse use;
  ReadableFile readable;
  /// The stand-in, if a stream owns the descriptor.
  std::FILE *stream;
};

/// Slot n stands for the nth lowest descriptor that is free in the program.
constexpr int fileSlots = 8;
constexpr int noSlot = -1;

/// Takes the lowest free slot, as the kernel would. Stops if there is none.
int openSlot(FileUse use, int source = -1);
void closeSlot(int slot);
StretchFile &fileInSlot(int slot);

int descriptorFor(int slot);
/// The open slot that has this number, or `noSlot`.
int slotOfDescriptor(int descriptor);

/// A blank FILE that stands for the stream which writes to the slot's file.
std::FILE *standInFor(int slot);
int slotOfStandIn(const std::FILE *stream);

/// In the program: what performing a record has opened in a slot, and not yet closed.
struct PerformedStream {
  std::FILE *stream;
  /// The payload of the action.
  const void *openedBy;
};

PerformedStream &performedIn(int slot);

/// The stream to perform an effect on.
std::FILE *realStream(std::FILE *stream);

} // namespace parloom::speculate::models
