// Compresses a text to standard output. Given the archive too, checks it and prints its ratio.
#include "parloom_zlib_compress.h"
#include "text.h"

#include <zlib.h>

int main(int argc, char **argv) {
  const size_t size = atol(argv[1]), capacity = size + size / 100 + 64;
  unsigned char *text = makeText(size), *packed = malloc(capacity), *restored = malloc(size);
  if (argc == 2)
    return fwrite(packed, parloom_zlib_compress(text, size, packed, capacity, 6), 1, stdout) != 1;
  const size_t length = fread(packed, 1, capacity, fopen(argv[2], "r"));
  uLongf restoredSize = size;
  printf("%f\n", (double)size / (double)length);
  return uncompress(restored, &restoredSize, packed, length) != Z_OK ||
         memcmp(text, restored, size) != 0;
}
