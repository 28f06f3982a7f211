// glibc sorts by splitting in halves and merging through a buffer. With the same splits, the result
// is the same for any comparator without side effects.
#pragma once

#include <dlfcn.h>
#include <errno.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Merging {
  char *base;
  char *buffer;
  size_t count;
  size_t size;
  /// Takes the two runs and where to put them.
  void (*merge)(char *, char *, char *, char *, char *);
};

static inline void mergeHalves(const struct Merging *sort, size_t first, size_t count) {
  char *left = sort->base + first * sort->size, *right = left + count / 2 * sort->size;
  char *out = sort->buffer + first * sort->size;
  sort->merge(left, right, right, left + count * sort->size, out);
  memcpy(left, out, count * sort->size);
}

static inline void sortRange(const struct Merging *sort, size_t first, size_t count) {
  if (count > 2) {
    sortRange(sort, first, count / 2);
    sortRange(sort, first + count / 2, count - count / 2);
  }
  if (count > 1)
    mergeHalves(sort, first, count);
}

/// Null where qsort must be called: if it would not merge, as for a quarter of all memory, or is
/// not known to, as in a program with a qsort of its own.
static inline char *bufferFor(size_t bytes) {
  static long largest;
  const int error = errno;
  if (largest == 0) {
    struct dl_find_object holder;
    const int isLibcs = _dl_find_object((void *)qsort, &holder) == 0 &&
                        strstr(holder.dlfo_link_map->l_name, "/libc.so") != NULL;
    largest = isLibcs && strcmp(gnu_get_libc_version(), "2.36") == 0
                  ? sysconf(_SC_PHYS_PAGES) / 5 * sysconf(_SC_PAGESIZE)
                  : -1;
  }
  char *buffer = largest > 0 && bytes < (size_t)largest ? (char *)malloc(bytes) : NULL;
  errno = error;
  return buffer;
}
