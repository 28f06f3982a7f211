// Effects on a stdio stream that is open for writing: the program's, or one that the stretch
// creates.
#pragma once

#include "runtime/speculate/models/effect.h"
#include "runtime/speculate/models/stretch_files.h"

namespace parloom::speculate::models {

struct StreamEffect : Effect {
  std::FILE *stream;
};

constexpr const char *streamMismatch = "writes to a stream that is not an open file of bytes";

/// Whether output to the stream may be put off until the record is performed.
bool acceptsLateOutput(const std::FILE *stream);

/// The `check` of an action whose payload is a StreamEffect.
bool checkOutputStream(Action &action, std::span<Action *const> all);

} // namespace parloom::speculate::models
