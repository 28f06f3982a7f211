// write.
#include "runtime/speculate/models/effect.h"

#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// The bytes follow.
struct Write : Effect {
  int descriptor;
  std::size_t size;
};

bool performWrite(Action &action) {
  auto &call = payloadOf<Write>(action);
  return performCall(call, [&] { return write(call.descriptor, bytesAfter(call), call.size); });
}

constexpr ActionKind writeKind{nullptr, nullptr, performWrite, nullptr};

} // namespace

MODEL(long, write, int descriptor, const void *bytes, std::size_t size) {
  if (isOwed())
    return takeOwedResult();
  noteRead(bytes, size);
  const Write call{{static_cast<long>(size)}, descriptor, size};
  std::memcpy(bytesAfter(addActionWith(writeKind, call, size)), bytes, size);
  return call.result;
}

} // namespace parloom::speculate::models
