#include "../merging.h"

void parloom_merge_sort(void *base, size_t count, size_t size,
                        int (*compare)(const void *, const void *),
                        void (*merge)(char *, char *, char *, char *, char *)) {
  const struct Merging sort = {base, merge != NULL ? bufferFor(count * size) : NULL, count, size,
                               merge};
  if (sort.buffer != NULL)
    sortRange(&sort, 0, count);
  else
    qsort(base, count, size, compare);
  free(sort.buffer);
}
