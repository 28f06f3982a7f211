// Reading and seeking on a descriptor, for the models of every layer above.
#pragma once

#include <cstddef>
#include <optional>

namespace parloom::speculate::models {

/// What read would return, with the bytes stored. Empty only in plain code, once nothing more is
/// owed: the caller then lets the library read, since only that may fail.
std::optional<std::size_t> readPredicted(int descriptor, void *to, std::size_t wanted);

long seekDescriptor(int descriptor, long distance, int origin);

/// The size that stdio gives a regular file's buffer. Zero only in plain code, for any other file.
std::size_t bufferSizeFor(int descriptor);

} // namespace parloom::speculate::models
