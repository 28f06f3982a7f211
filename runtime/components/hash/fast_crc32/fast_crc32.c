#include <libdeflate.h>

uint64_t parloom_fast_crc32(const void *input, size_t size) {
  return libdeflate_crc32(0, input, size);
}
