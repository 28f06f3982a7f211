// printf and its relatives.
//
// The helper formats the text, so that the program need only copy it. But printf hands its text
// to the stream in pieces, and those decide where a flush or a failure falls. So an action holds
// the call too, which the program makes whenever the text does not simply fit in the buffer.
#include "runtime/speculate/models/glibc_stream.h"
#include "runtime/speculate/models/print_call.h"
#include "runtime/speculate/models/stream_effect.h"

namespace parloom::speculate::models {
namespace {

/// The text follows, then the packed call.
struct Print : StreamEffect {
  std::size_t length;
  /// What %m describes, or 0.
  int describedError;
};

bool performPrint(Action &action) {
  auto &print = payloadOf<Print>(action);
  std::FILE *stream = realStream(print.stream);
  return performCall(print, [&]() -> long {
    if (fitsInBuffer(stream, print.length))
      return static_cast<long>(std::fwrite(bytesAfter(print), 1, print.length, stream));
    errno = print.describedError;
    const int result = PrintCall::printPacked(stream, bytesAfter(print) + print.length);
    if (result >= 0 && errno == print.describedError)
      errno = 0;
    return result;
  });
}

constexpr ActionKind printKind{streamMismatch, checkOutputStream, performPrint, nullptr};

std::FILE *standardOutput() { return isOwed() ? nullptr : load(stdout); }

} // namespace

MODEL(int, vfprintf, std::FILE *stream, const char *format, std::va_list arguments) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  PrintCall call(format, arguments);
  if (call.countsBytes())
    stop("uses %n on a stream");
  const Print print{
      {{static_cast<long>(call.length())}, stream}, call.length(), call.printsErrno() ? errno : 0};
  char *bytes = bytesAfter(addActionWith(printKind, print, call.length() + call.packedSize()));
  call.pack(std::copy_n(call.text(), call.length(), bytes));
  return static_cast<int>(call.length());
}

MODEL(int, vprintf, const char *format, std::va_list arguments) {
  return modelOfvfprintf(standardOutput(), format, arguments);
}

MODEL(int, fprintf, std::FILE *stream, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvfprintf(stream, format, arguments));
}

MODEL(int, printf, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvprintf(format, arguments));
}

// The formats that a fortified call rejects are ones that stop in any case.

MODEL(int, __vfprintf_chk, std::FILE *stream, int /*level*/, const char *format,
      std::va_list arguments) {
  return modelOfvfprintf(stream, format, arguments);
}

MODEL(int, __vprintf_chk, int /*level*/, const char *format, std::va_list arguments) {
  return modelOfvprintf(format, arguments);
}

MODEL(int, __fprintf_chk, std::FILE *stream, int /*level*/, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvfprintf(stream, format, arguments));
}

MODEL(int, __printf_chk, int /*level*/, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvprintf(format, arguments));
}

} // namespace parloom::speculate::models
