#include "../../fork_join.h"
#include "../merging.h"

struct Level {
  struct Merging sort;
  int depth;
  int isDeepest;
};

/// The bits of `part` lead from the whole array to one of the ranges at that depth.
static void doRange(void *context, long part) {
  const struct Level *level = context;
  size_t first = 0, count = level->sort.count;
  for (int bit = level->depth - 1; bit >= 0; bit--) {
    const int isRight = part >> bit & 1;
    first += isRight ? count / 2 : 0;
    count = isRight ? count - count / 2 : count / 2;
  }
  (level->isDeepest ? sortRange : mergeHalves)(&level->sort, first, count);
}

void parloom_parallel_merge_sort(void *base, size_t count, size_t size,
                                 int (*compare)(const void *, const void *),
                                 void (*merge)(char *, char *, char *, char *, char *),
                                 long grain) {
  struct Level level = {
      {base, merge != NULL ? bufferFor(count * size) : NULL, count, size, merge}, 0, 1};
  if (level.sort.buffer == NULL) {
    qsort(base, count, size, compare);
    return;
  }
  while (count >> (level.depth + 1) >= (size_t)(grain > 2 ? grain : 2) &&
         1L << level.depth < threadCount())
    level.depth++;
  if (level.depth == 0)
    sortRange(&level.sort, 0, count);
  else
    for (; level.depth >= 0; level.depth--, level.isDeepest = 0)
      forkJoin(1L << level.depth, doRange, &level);
  free(level.sort.buffer);
}
