#include "runtime/speculate/models/stream_effect.h"

#include "runtime/speculate/models/glibc_stream.h"

namespace parloom::speculate::models {
namespace {

/// The inline forms of putc_unlocked and getc_unlocked would pass the calls that are put off.
bool isUsedInline(const std::FILE *stream) {
  return stretchTouched(static_cast<const void *>(&stream->_IO_write_ptr), 1) ||
         stretchTouched(static_cast<const void *>(&stream->_IO_read_ptr), 1);
}

void endStretch() {
  for (const std::FILE *open = firstOpenStream(); open != nullptr; open = open->_chain)
    if (!hasAny(open, NoWrites) && isUsedInline(open))
      stop("uses the inside of a FILE that is open for writing");
}

ModelHooks hooks{.endStretch = endStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

bool acceptsLateOutput(const std::FILE *stream) {
  return slotOfStandIn(stream) != noSlot ||
         (isOpenByteStream(stream) && !hasAny(stream, NoWrites) && !isUsedInline(stream));
}

bool checkOutputStream(Action &action, std::span<Action *const> /*all*/) {
  return acceptsLateOutput(payloadOf<StreamEffect>(action).stream);
}

} // namespace parloom::speculate::models
