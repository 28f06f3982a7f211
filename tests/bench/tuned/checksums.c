// The checksums of overlapping windows of a text, as for finding duplicates.
#include "parloom_zlib_crc32.h"
#include "text.h"

int main(int argc, char **argv) {
  const size_t size = atol(argv[argc - 1]), window = 1 << 16;
  const unsigned char *text = makeText(size);
  uint64_t digest = 0;
  for (size_t at = 0; at + window <= size; at += 512)
    digest = digest * 31 + parloom_zlib_crc32(text + at, window);
  return printf("%lx\n", digest) < 0;
}
