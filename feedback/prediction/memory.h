// What a loop pays when its data outgrow a cache.
#pragma once

#include "feedback/formats/segments.h"

namespace parloom {

/// Takes about half a second.
std::vector<MemorySpeed> measureMemory();

/// For a stream that comes back to its bytes after `sweptBytes` others.
double secondsPerByte(const std::vector<MemorySpeed> &memory, MemoryStream::Pattern pattern,
                      double sweptBytes);

} // namespace parloom
