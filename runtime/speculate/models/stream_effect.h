// Effects on a stdio stream, which is the program's or one that the stretch creates.
#pragma once

#include "runtime/speculate/models/effect.h"
#include "runtime/speculate/models/stretch_files.h"

namespace parloom::speculate::models {

struct StreamEffect : Effect {
  std::FILE *stream;
};

constexpr const char *streamMismatch = "a stream is closed, is wide, or has no descriptor";

/// The `check` of an action whose payload is a StreamEffect.
bool checkOpenStream(Action &action, std::span<Action *const> all);
bool checkOutputStream(Action &action, std::span<Action *const> all);

/// While a record is performed: the real streams behind the stand-ins for created files.
extern std::FILE *createdStreams[fileSlots];

/// The stream to perform the effect on.
std::FILE *realStream(const StreamEffect &effect);

} // namespace parloom::speculate::models
