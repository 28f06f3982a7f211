// sscanf and vsscanf.
#include "runtime/speculate/models/scan_call.h"

#include <cstdio>

namespace parloom::speculate::models {

MODEL(int, vsscanf, const char *text, const char *format, std::va_list arguments) {
  const std::size_t length = readString(text);
  ScanCall call(format, arguments);
  std::va_list scratch;
  call.prepare(scratch, length);
  const int result = std::vsscanf(text, format, scratch);
  call.storeResults(result, text, length + 1);
  return result;
}
MODEL_ALIAS(__isoc99_vsscanf, vsscanf);

MODEL(int, sscanf, const char *text, const char *format, ...) {
  WITH_ARGUMENTS_AFTER(format, modelOfvsscanf(text, format, arguments));
}
MODEL_ALIAS(__isoc99_sscanf, sscanf);

} // namespace parloom::speculate::models
