#include "../../fork_join.h"

#include <libdeflate.h>
#include <zlib.h>

struct Parts {
  const char *input;
  size_t size, count;
  uint32_t digests[MOST_THREADS];
};

static size_t startOf(const struct Parts *all, size_t part) {
  return part == all->count ? all->size : all->size / all->count * part;
}

static void digestPart(void *context, long part) {
  struct Parts *all = context;
  all->digests[part] = libdeflate_crc32(0, all->input + startOf(all, part),
                                        startOf(all, part + 1) - startOf(all, part));
}

uint64_t parloom_parallel_crc32(const void *input, size_t size, long block_size) {
  const size_t blocks = size / block_size;
  if (blocks < 2)
    return libdeflate_crc32(0, input, size);
  struct Parts all = {input, size, blocks < MOST_THREADS ? blocks : MOST_THREADS, {0}};
  forkJoin((long)all.count, digestPart, &all);
  uLong digest = all.digests[0];
  for (size_t part = 1; part < all.count; part++)
    digest = crc32_combine(digest, all.digests[part],
                           (z_off_t)(startOf(&all, part + 1) - startOf(&all, part)));
  return digest;
}
