// Packs blocks with zlib, in the way that the argument names.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { BLOCK = 96 << 10, ROOM = BLOCK + 1024 };

static unsigned char *makeText(size_t size) {
  unsigned char *text = malloc(size);
  unsigned long x = 1;
  for (size_t at = 0; at < size; at++)
    text[at] = "eeettaoin shrdlu"[(x = churn(x, 1)) >> 60];
  return text;
}

__attribute__((noinline)) static void intoFreshBuffers(const unsigned char *text, int blocks) {
  for (int i = 0; i < blocks; i++) {
    unsigned char *packed = malloc(ROOM);
    uLongf size = ROOM;
    if (compress2(packed, &size, text + (size_t)i * BLOCK, BLOCK, 6) != Z_OK)
      exit(1);
    printf("%d: %lu bytes, %lx\n", i, size, crc32(0, packed, size));
    free(packed);
  }
}

__attribute__((noinline)) static void intoOneBuffer(const unsigned char *text, int blocks) {
  unsigned char *packed = malloc(ROOM);
  unsigned long total = 0;
  for (int i = 0; i < blocks; i++) {
    uLongf size = ROOM;
    compress2(packed, &size, text + (size_t)i * BLOCK, BLOCK, 6);
    total = total * 31 + size + packed[size / 2];
  }
  printf("%lx\n", total);
}

__attribute__((noinline)) static void asStreams(unsigned char *text, int blocks) {
  static unsigned char packed[ROOM];
  for (int i = 0; i < blocks; i++) {
    z_stream stream = {.next_in = text + (size_t)i * BLOCK,
                       .avail_in = BLOCK,
                       .next_out = packed,
                       .avail_out = ROOM};
    if (deflateInit(&stream, 6) != Z_OK || deflate(&stream, Z_FINISH) != Z_STREAM_END)
      exit(1);
    fwrite(packed, 1, stream.total_out, stdout);
    deflateEnd(&stream);
  }
}

int main(int argc, char **argv) {
  const int blocks = atoi(argv[1]);
  unsigned char *text = makeText((size_t)blocks * BLOCK);
  if (asked(argv, "fresh"))
    intoFreshBuffers(text, blocks);
  if (asked(argv, "reused"))
    intoOneBuffer(text, blocks);
  if (asked(argv, "streams"))
    asStreams(text, blocks);
}
