// The files that a stretch opens for itself. It must close them again, so the program never sees
// them: a stream is a blank stand-in, and a descriptor is the number that it would have had.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

namespace parloom::speculate::models {

enum class FileUse : std::uint8_t { Closed, ReadStream, CreatedStream, ReadDescriptor };

/// Slot n stands for the nth lowest descriptor that is free in the program.
constexpr int fileSlots = 8;
constexpr int noSlot = -1;

/// Takes the lowest free slot, as the kernel would. Stops if there is none.
int openSlot(FileUse use);
void closeSlot(int slot);
FileUse useOf(int slot);

std::FILE *standInFor(int slot);
/// The slot of a stand-in for this use, whether or not it is open; or `noSlot`.
int slotOfStream(const std::FILE *stream, FileUse use);

/// Adds an action that checks the number.
int descriptorFor(int slot);
/// The open slot that has this number, or `noSlot`.
int slotOfDescriptor(int descriptor);

} // namespace parloom::speculate::models
