// Output to the buffer of a file. The program makes the same calls on it when it takes the record.
#pragma once

#include <fstream>
#include <string_view>

namespace parloom::speculate::models {

enum class BufferCall : std::uint8_t { PutText, PutCharacter, Flush };

/// Returns what sputn, sputc or pubsync would.
long callLater(std::streambuf &buffer, BufferCall call, std::string_view text);

/// Gives a buffer that has just opened a file for writing a twin, which takes its calls while the
/// record is performed.
void attachTwin(std::filebuf &buffer);
/// Flushes the twin and ends it. Returns whether that succeeded.
bool detachTwin(std::filebuf &buffer);

/// Stops unless the buffer passes bytes as they are.
void requireNoConversion(const std::filebuf &buffer);

} // namespace parloom::speculate::models
