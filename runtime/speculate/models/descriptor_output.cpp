// write, on a descriptor that the program holds.
#include "runtime/speculate/models/effect.h"

#include <fcntl.h>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// The bytes follow.
struct Write : Effect {
  std::size_t size;
};

/// The number of a file that the stretch opened itself is not open in the program.
bool checkWrite(Action &action, std::span<Action *const> /*all*/) {
  const KeepErrno keep;
  return fcntl(payloadOf<Write>(action).descriptors[0], F_GETFD) >= 0;
}

bool performWrite(Action &action) {
  auto &call = payloadOf<Write>(action);
  return performCall(call, [&] { return write(call.descriptors[0], bytesAfter(call), call.size); });
}

constexpr ActionKind writeKind{"a descriptor is not open", checkWrite, performWrite, nullptr};

} // namespace

MODEL(long, write, int descriptor, const void *bytes, std::size_t size) {
  if (isOwed())
    return takeOwedResult();
  noteRead(bytes, size);
  Write call{{static_cast<long>(size)}, size};
  call.descriptors[0] = descriptor;
  std::memcpy(bytesAfter(addActionWith(writeKind, call, size)), bytes, size);
  return call.result;
}

} // namespace parloom::speculate::models
