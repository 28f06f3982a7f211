#include <stdlib.h>

static uint32_t crcByBits(const unsigned char *bytes, size_t size) {
  uint32_t crc = ~0U;
  for (size_t at = 0; at < size; at++) {
    crc ^= bytes[at];
    for (int bit = 0; bit < 8; bit++)
      crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

int main(void) {
  for (int setting = 0; setting < SETTINGS; setting++)
    for (size_t size = 0; size < 3000000; size = 5 * size + 1) {
      unsigned char *input = calloc(size + 1, 1);
      for (size_t at = 0; at < size; at++)
        input[at] = (unsigned char)(at * at >> 5);
      const uint64_t digest = CALL(setting);
      if ((digest_IS_crc32 && digest != crcByBits(input, size)) ||
          (digest_IS_xxh3 && size == 0 && digest != 0x2d06800538d394c2))
        return 1;
      input[size / 2] ^= 1;
      if (size > 0 && CALL(setting) == digest)
        return 2;
      free(input);
    }
  return 0;
}
