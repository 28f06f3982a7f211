// Positions in a stream that is only read.
#include "runtime/speculate/models/input_stream.h"

namespace parloom::speculate::models {

MODEL(long, ftell, std::FILE *stream) { return InputStream(stream).position(); }
MODEL_ALIAS(ftello, ftell);
MODEL_ALIAS(ftello64, ftell);

MODEL(int, fseek, std::FILE *stream, long distance, int origin) {
  return InputStream(stream).seek(distance, origin) ? 0 : -1;
}
MODEL_ALIAS(fseeko, fseek);
MODEL_ALIAS(fseeko64, fseek);

MODEL(void, rewind, std::FILE *stream) { InputStream(stream).seek(0, SEEK_SET); }

} // namespace parloom::speculate::models
