// The regular files that a helper can read in the program's stead.
#pragma once

#include "runtime/speculate/models/stretch_files.h"

namespace parloom::speculate::models {

/// The file behind a descriptor of the program's or of the stretch's. Stops if it is not a regular
/// file that is open only for reading, or if a tail asks.
ReadableFile &readableFile(int descriptor);

/// True once in a stretch, for each descriptor of the program's.
bool isFirstUse(int descriptor);

} // namespace parloom::speculate::models
