// sprintf and its relatives.
#include "runtime/speculate/models/print_call.h"

namespace parloom::speculate::models {
namespace {

/// `limit` is what snprintf truncates to, and `room` what a fortified call may not exceed.
int printInto(char *to, std::size_t limit, std::size_t room, const char *format,
              std::va_list arguments) {
  PrintCall call(format, arguments);
  // Fortified calls put conditions of their own on %n.
  if (room != unlimited && call.countsBytes())
    stop("uses %n in a fortified call");
  if (limit > 0) {
    const std::size_t length = std::min(call.length(), limit - 1);
    stopOnOverflow(length + 1, room);
    if (call.reads(to, length + 1))
      stop("prints a string into itself");
    storeBytes(to, call.text(), length);
    store(to[length], '\0');
  }
  call.storeByteCounts();
  return static_cast<int>(call.length());
}

int printFortified(char *to, std::size_t limit, std::size_t room, const char *format,
                   std::va_list arguments) {
  if (limit != unlimited)
    stopOnOverflow(limit, room);
  return printInto(to, limit, std::min(room, unlimited - 1), format, arguments);
}

} // namespace

MODEL(int, vsnprintf, char *to, std::size_t limit, const char *format, std::va_list arguments) {
  return printInto(to, limit, unlimited, format, arguments);
}

MODEL(int, vsprintf, char *to, const char *format, std::va_list arguments) {
  return modelOfvsnprintf(to, unlimited, format, arguments);
}

MODEL(int, __vsnprintf_chk, char *to, std::size_t limit, int /*level*/, std::size_t room,
      const char *format, std::va_list arguments) {
  return printFortified(to, limit, room, format, arguments);
}

MODEL(int, __vsprintf_chk, char *to, int level, std::size_t room, const char *format,
      std::va_list arguments) {
  return modelOf__vsnprintf_chk(to, unlimited, level, room, format, arguments);
}

MODEL(int, snprintf, char *to, std::size_t limit, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, printInto(to, limit, unlimited, format, arguments));
}

MODEL(int, sprintf, char *to, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, printInto(to, unlimited, unlimited, format, arguments));
}

MODEL(int, __snprintf_chk, char *to, std::size_t limit, int /*level*/, std::size_t room,
      const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, printFortified(to, limit, room, format, arguments));
}

MODEL(int, __sprintf_chk, char *to, int /*level*/, std::size_t room, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, printFortified(to, unlimited, room, format, arguments));
}

} // namespace parloom::speculate::models
