#include "runtime/speculate/models/stream_effect.h"

#include "runtime/speculate/models/glibc_stream.h"

namespace parloom::speculate::models {

std::FILE *createdStreams[fileSlots];

bool checkOpenStream(Action &action, std::span<Action *const> /*all*/) {
  const std::FILE *stream = payloadOf<StreamEffect>(action).stream;
  return slotOfStream(stream, FileUse::CreatedStream) != noSlot || isOpenByteStream(stream);
}

bool checkOutputStream(Action &action, std::span<Action *const> /*all*/) {
  auto &effect = payloadOf<StreamEffect>(action);
  if (slotOfStream(effect.stream, FileUse::CreatedStream) != noSlot)
    return true;
  if (!isOpenByteStream(effect.stream) || hasAny(effect.stream, NoWrites))
    return false;
  effect.descriptors[0] = effect.stream->_fileno;
  return true;
}

std::FILE *realStream(const StreamEffect &effect) {
  const int slot = slotOfStream(effect.stream, FileUse::CreatedStream);
  return slot != noSlot ? createdStreams[slot] : effect.stream;
}

} // namespace parloom::speculate::models
