#include <libdeflate.h>

size_t parloom_fast_deflate(const void *input, size_t size, void *output, size_t capacity,
                            long level) {
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor((int)level);
  const size_t written =
      compressor != NULL ? libdeflate_zlib_compress(compressor, input, size, output, capacity) : 0;
  libdeflate_free_compressor(compressor);
  return written;
}
