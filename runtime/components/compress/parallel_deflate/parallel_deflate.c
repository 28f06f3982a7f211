#include "../../fork_join.h"

#include <string.h>
#include <zlib.h>

enum { WINDOW_BITS = 15, WINDOW = 1 << WINDOW_BITS };

struct Blocks {
  const Bytef *input;
  size_t size, blockSize, room;
  int level;
  Bytef *outputs;
  /// Zero where a block has failed.
  size_t *lengths;
};

static void deflateBlock(void *context, long block) {
  const struct Blocks *all = context;
  const size_t first = block * all->blockSize, known = first < WINDOW ? first : WINDOW;
  const int isLast = all->size - first <= all->blockSize;
  z_stream stream = {.next_in = (Bytef *)all->input + first,
                     .avail_in = isLast ? all->size - first : all->blockSize,
                     .next_out = all->outputs + block * all->room,
                     .avail_out = all->room};
  if (deflateInit2(&stream, all->level, Z_DEFLATED, -WINDOW_BITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    return;
  deflateSetDictionary(&stream, stream.next_in - known, known);
  // A flush ends on a whole byte, so the blocks can be joined.
  if (deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK && stream.avail_out > 0)
    all->lengths[block] = all->room - stream.avail_out;
  deflateEnd(&stream);
}

size_t parloom_parallel_deflate(const void *input, size_t size, void *output, size_t capacity,
                                long level, long block_size) {
  const size_t count = size == 0 ? 1 : (size - 1) / block_size + 1,
               room = compressBound(block_size) + 64;
  struct Blocks all = {input,
                       size,
                       block_size,
                       room,
                       (int)level,
                       malloc(count * room),
                       calloc(count, sizeof(size_t))};
  Bytef *bytes = output;
  size_t written = all.outputs != NULL && all.lengths != NULL && capacity >= 6 ? 2 : 0;
  if (written != 0) {
    forkJoin((long)count, deflateBlock, &all);
    bytes[0] = 0x78;
    bytes[1] = 0x9c;
  }
  for (size_t block = 0; block < count && written != 0; block++) {
    const size_t length = all.lengths[block];
    const int fits = length != 0 && written + length + 4 <= capacity;
    memcpy(bytes + written, all.outputs + block * room, fits ? length : 0);
    written = fits ? written + length : 0;
  }
  const uLong checksum = adler32_z(1, input, size);
  for (int shift = 24; shift >= 0 && written != 0; shift -= 8)
    bytes[written++] = (Bytef)(checksum >> shift);
  free(all.outputs);
  free(all.lengths);
  return written;
}
