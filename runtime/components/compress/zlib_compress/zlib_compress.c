#include <zlib.h>

size_t parloom_zlib_compress(const void *input, size_t size, void *output, size_t capacity,
                             long level) {
  uLongf written = capacity;
  return compress2(output, &written, input, size, (int)level) == Z_OK ? written : 0;
}
