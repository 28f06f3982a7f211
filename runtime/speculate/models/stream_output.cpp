// Unformatted output to stdio streams. The program makes the very same call, so buffers fill and
// flush at the same bytes.
#include "runtime/speculate/models/stream_effect.h"

#include <algorithm>
#include <climits>

namespace parloom::speculate::models {
namespace {

enum class Call : std::uint8_t { Fputc, Fputs, Puts, Fwrite, Fflush, Perror };

/// The bytes to write follow.
struct Output : StreamEffect {
  Call call;
  /// The byte for fputc, the error for perror.
  int value = 0;
  std::size_t itemSize = 0;
  std::size_t itemCount = 0;
};

long putsResult(std::size_t length) {
  return static_cast<long>(std::min<std::size_t>(length + 1, INT_MAX));
}

long makeCall(Output &output) {
  std::FILE *stream = realStream(output.stream);
  const char *bytes = bytesAfter(output);
  switch (output.call) {
  case Call::Fputc:
    return std::fputc(output.value, stream);
  case Call::Fputs:
    return std::fputs(bytes, stream);
  case Call::Puts: // The two steps of puts, which would look for stdout too early.
    return std::fputs(bytes, stream) == EOF || std::fputc('\n', stream) == EOF
               ? EOF
               : putsResult(std::strlen(bytes));
  case Call::Fwrite:
    return static_cast<long>(std::fwrite(bytes, output.itemSize, output.itemCount, stream));
  case Call::Fflush:
    return std::fflush(stream);
  case Call::Perror:
    errno = output.value;
    std::perror(bytes);
    errno = errno == output.value ? 0 : errno;
    return 0;
  }
  __builtin_unreachable();
}

bool checkOutput(Action &action, std::span<Action *const> all) {
  const auto &output = payloadOf<Output>(action);
  return checkOutputStream(action, all) && (output.call != Call::Perror || output.stream == stderr);
}

bool performOutput(Action &action) {
  auto &output = payloadOf<Output>(action);
  return performCall(output, [&] { return makeCall(output); });
}

constexpr ActionKind outputKind{streamMismatch, checkOutput, performOutput, nullptr};

/// Returns the predicted result. The read of `bytes` is declared already.
long addOutput(const Output &output, const void *bytes = "", std::size_t size = 0) {
  std::memcpy(bytesAfter(addActionWith(outputKind, output, size)), bytes, size);
  return output.result;
}

} // namespace

MODEL(int, fputc, int byte, std::FILE *stream) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  return static_cast<int>(addOutput({{{byte & UCHAR_MAX}, stream}, Call::Fputc, byte}));
}
MODEL_ALIAS(putc, fputc);
MODEL_ALIAS(_IO_putc, fputc);
MODEL_ALIAS(fputc_unlocked, fputc);
MODEL_ALIAS(putc_unlocked, fputc);

MODEL(int, putchar, int byte) { return modelOffputc(byte, isOwed() ? nullptr : load(stdout)); }
MODEL_ALIAS(putchar_unlocked, putchar);

MODEL(int, fputs, const char *text, std::FILE *stream) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  return static_cast<int>(addOutput({{{1}, stream}, Call::Fputs}, text, readString(text) + 1));
}
MODEL_ALIAS(fputs_unlocked, fputs);

MODEL(int, puts, const char *text) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  const std::size_t length = readString(text);
  return static_cast<int>(
      addOutput({{{putsResult(length)}, load(stdout)}, Call::Puts}, text, length + 1));
}

MODEL(std::size_t, fwrite, const void *items, std::size_t size, std::size_t count,
      std::FILE *stream) {
  if (size * count == 0)
    return 0;
  if (isOwed())
    return takeOwedResult();
  noteRead(items, size * count);
  return addOutput({{{static_cast<long>(count)}, stream}, Call::Fwrite, 0, size, count}, items,
                   size * count);
}
MODEL_ALIAS(fwrite_unlocked, fwrite);

MODEL(int, fflush, std::FILE *stream) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  if (stream == nullptr)
    stop("flushes every stream");
  return static_cast<int>(addOutput({{{0}, stream}, Call::Fflush}));
}
MODEL_ALIAS(fflush_unlocked, fflush);

MODEL(void, perror, const char *prefix) {
  if (isOwed()) {
    takeOwedResult();
    return;
  }
  prefix = prefix != nullptr ? prefix : "";
  addOutput({{{0}, load(stderr)}, Call::Perror, load(errno)}, prefix, readString(prefix) + 1);
}

} // namespace parloom::speculate::models
