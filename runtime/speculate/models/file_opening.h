// Opening and closing the files of a stretch, for the models of every layer above.
#pragma once

#include "runtime/speculate/models/effect.h"

#include <cstdio>

namespace parloom::speculate::models {

/// Predicts what open returns, and takes a slot if it succeeds. `flags` are those of open.
Effect predictOpen(const char *path, int flags);

/// The slot of a descriptor that is about to be closed. Stops if the stretch did not open it.
int slotToClose(int descriptor);

std::FILE *openStream(const char *path, const char *mode);
int closeStream(std::FILE *stream);

} // namespace parloom::speculate::models
