// What a helper can foresee about a path. It sees the file system without the stretch's own
// changes.
#pragma once

#include "runtime/speculate/models/effect.h"

#include <sys/stat.h>

namespace parloom::speculate::models {

/// Call when the stretch creates, changes or removes the file.
void noteChangedPath(const char *path);
bool isChangedPath(const char *path);

/// Stops where the answer to a question about the file cannot be foreseen.
void prepareToLookAt(const char *path);

/// Asks the kernel. `flags` are those of fstatat.
Effect lookAt(const char *path, struct stat &status, int flags = 0);

/// Opens a regular file for a helper to read. Only for its owner does that keep its access time.
Effect openWithoutTrace(const char *path, int flags);

} // namespace parloom::speculate::models
