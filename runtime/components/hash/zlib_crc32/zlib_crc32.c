#include <zlib.h>

uint64_t parloom_zlib_crc32(const void *input, size_t size) { return crc32_z(0, input, size); }
