// scanf and its relatives. The library's own scanner runs on a stream that relays the input.
#include "runtime/speculate/models/input_stream.h"
#include "runtime/speculate/models/scan_call.h"

#include <langinfo.h>

namespace parloom::speculate::models {
namespace {

class Relay {
public:
  explicit Relay(std::FILE *stream) : input(stream) {}

  /// Scans no more than `newLimit` bytes, from the start of the call. Returns false if it needs
  /// more.
  bool scan(const char *format, std::va_list targets, std::size_t newLimit, int &result) {
    limit = newLimit;
    served = 0;
    reachedLimit = false;
    std::FILE *scanned = open();
    result = std::vfscanf(scanned, format, targets);
    if (!reachedLimit)
      input.advance(scanned->_IO_read_ptr - scanned->_IO_read_end);
    const KeepErrno keep;
    const InternalHeap internal;
    std::fclose(scanned);
    return !reachedLimit;
  }

private:
  std::FILE *open() {
    const auto read = [](void *self, char *to, std::size_t room) {
      return static_cast<Relay *>(self)->serve(to, room);
    };
    std::FILE *scanned = nullptr;
    {
      const InternalHeap internal;
      scanned = fopencookie(this, "r", {read, nullptr, nullptr, nullptr});
    }
    if (scanned == nullptr)
      stop("runs out of memory");
    std::setvbuf(scanned, buffer, _IOFBF, sizeof buffer);
    return scanned;
  }

  /// Takes from one window at a time, so that what the scanner leaves can be given back.
  long serve(char *to, std::size_t room) {
    if (served == limit) {
      reachedLimit = true;
      return 0;
    }
    if (served == taken.size()) {
      const std::string_view piece = input.window().substr(0, std::min(room, limit - served));
      if (piece.empty())
        return input.failed() ? -1 : 0;
      noteRead(piece.data(), piece.size());
      taken.resize(served + piece.size());
      std::ranges::copy(piece, &taken[served]);
      input.advance(static_cast<long>(piece.size()));
    }
    const std::size_t size = std::min(room, taken.size() - served);
    std::memcpy(to, &taken[served], size);
    served += size;
    return static_cast<long>(size);
  }

  InputStream input;
  SmallVector<char, 256> taken;
  std::size_t served = 0;
  std::size_t limit = 0;
  bool reachedLimit = false;
  char buffer[64];
};

} // namespace

MODEL(int, vfscanf, std::FILE *stream, const char *format, std::va_list arguments) {
  stopInTail("reads a file in a tail");
  // The scanner would push back more than one byte of such a decimal point.
  if (std::strlen(nl_langinfo(RADIXCHAR)) != 1)
    stop("scans in a locale that is not modelled");
  ScanCall call(format, arguments);
  Relay relay(stream);
  const int errorBefore = errno;
  int result = 0;
  // A string may be of any length, so its scratch grows until it suffices.
  for (std::size_t limit = 256;; limit *= 8) {
    std::va_list scratch;
    call.prepare(scratch, limit);
    errno = errorBefore;
    if (relay.scan(format, scratch, limit, result))
      break;
  }
  call.storeResults(result);
  return result;
}
MODEL_ALIAS(__isoc99_vfscanf, vfscanf);

MODEL(int, fscanf, std::FILE *stream, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvfscanf(stream, format, arguments));
}
MODEL_ALIAS(__isoc99_fscanf, fscanf);

MODEL(int, vscanf, const char *format, std::va_list arguments) {
  return modelOfvfscanf(load(stdin), format, arguments);
}
MODEL_ALIAS(__isoc99_vscanf, vscanf);

MODEL(int, scanf, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvscanf(format, arguments));
}
MODEL_ALIAS(__isoc99_scanf, scanf);

} // namespace parloom::speculate::models
