#include "runtime/heap/heap.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>

extern "C" {
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
}

parloom::heap::Heap __parloom_heap;

using namespace parloom::heap;

namespace {

/// The definition that the program would have used. A static executable has only glibc's.
template <typename Function> Function *next(Function *&cache, const char *name, Function *glibcs) {
  if (!cache) [[unlikely]] {
    void *found = dlsym(RTLD_NEXT, name);
    cache = found ? reinterpret_cast<Function *>(found) : glibcs;
  }
  return cache;
}

decltype(__libc_free) *nextFree;

int glibcPosixMemalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0)
    return EINVAL;
  void *block = __libc_memalign(alignment, size);
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}

bool inZone(const void *block) {
  return reinterpret_cast<uintptr_t>(block) - zoneBegin < zoneEnd - zoneBegin &&
         __parloom_heap.ownsZone;
}

/// Gives each page back to the system as its last block goes.
void releaseSurvivor(void *block) {
  const int savedErrno = errno;
  BlockHeader &header = BlockHeader::of(block);
  Slice &slice = *header.slice;
  const uintptr_t offset = reinterpret_cast<uintptr_t>(&header) - slice.begin;
  size_t first = offset / pageSize;
  size_t end = (offset + sizeof header + header.size() - 1) / pageSize + 1;
  const size_t last = end - 1;
  const bool onePage = first == last;
  if (--slice.blocksOnPage()[first] != 0)
    ++first;
  if (!onePage && --slice.blocksOnPage()[last] != 0)
    --end;
  if (first < end)
    madvise(reinterpret_cast<void *>(slice.begin + first * pageSize), (end - first) * pageSize,
            MADV_DONTNEED);
  if (--slice.liveBlocks == 0) {
    munmap(reinterpret_cast<void *>(slice.begin), slice.pages * pageSize);
    __libc_free(&slice);
    --__parloom_heap.liveSlices;
  }
  errno = savedErrno;
}

void *resizeSurvivor(void *block, size_t size) {
  const size_t held = BlockHeader::of(block).size();
  if (size <= held && size > held / 2)
    return block;
  void *moved = size ? __libc_malloc(size) : nullptr;
  if (moved)
    std::memcpy(moved, block, std::min(size, held));
  if (moved || size == 0)
    releaseSurvivor(block);
  return moved;
}

constexpr size_t usualAlignment = 16;

} // namespace

extern "C" {

void *parloomMalloc(size_t size) {
  static decltype(__libc_malloc) *cache;
  if (const Allocator *tracked = __parloom_heap.tracked)
    return tracked->allocate(size, usualAlignment, false);
  // dlsym frees its last error message, so `free` must be known before there is one.
  next(nextFree, "free", __libc_free);
  return next(cache, "malloc", __libc_malloc)(size);
}

void *parloomCalloc(size_t count, size_t size) {
  static decltype(__libc_calloc) *cache;
  if (const Allocator *tracked = __parloom_heap.tracked) {
    size_t total = 0;
    return tracked->allocate(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total,
                             usualAlignment, true);
  }
  return next(cache, "calloc", __libc_calloc)(count, size);
}

void *parloomRealloc(void *block, size_t size) {
  static decltype(__libc_realloc) *cache;
  if (const Allocator *tracked = __parloom_heap.tracked)
    return block ? tracked->resize(block, size) : tracked->allocate(size, usualAlignment, false);
  if (inZone(block))
    return resizeSurvivor(block, size);
  return next(cache, "realloc", __libc_realloc)(block, size);
}

void parloomFree(void *block) {
  if (!block)
    return;
  if (const Allocator *tracked = __parloom_heap.tracked)
    tracked->release(block);
  else if (inZone(block))
    releaseSurvivor(block);
  else
    next(nextFree, "free", __libc_free)(block);
}

void *parloomAlignedAlloc(size_t alignment, size_t size) {
  static decltype(__libc_memalign) *cache;
  if (const Allocator *tracked = __parloom_heap.tracked)
    return tracked->allocate(size, alignment, false);
  return next(cache, "aligned_alloc", __libc_memalign)(alignment, size);
}

int parloomPosixMemalign(void **result, size_t alignment, size_t size) {
  static decltype(glibcPosixMemalign) *cache;
  if (const Allocator *tracked = __parloom_heap.tracked) {
    *result = tracked->allocate(size, alignment, false);
    return 0;
  }
  return next(cache, "posix_memalign", glibcPosixMemalign)(result, alignment, size);
}

// Weak, so that a program's own allocator wins.
#define PARLOOM_INTERPOSE(symbol, ours)                                                            \
  decltype(ours) interposed_##symbol __asm__(#symbol)                                              \
      __attribute__((weak, visibility("default"), alias(#ours)))

PARLOOM_INTERPOSE(malloc, parloomMalloc);
PARLOOM_INTERPOSE(calloc, parloomCalloc);
PARLOOM_INTERPOSE(realloc, parloomRealloc);
PARLOOM_INTERPOSE(free, parloomFree);
PARLOOM_INTERPOSE(aligned_alloc, parloomAlignedAlloc);
PARLOOM_INTERPOSE(posix_memalign, parloomPosixMemalign);
}

__attribute__((constructor(101))) static void checkInterposition() {
  const auto leadsFrom = [](const char *name, auto *ours, auto *glibcs) {
    return dlsym(RTLD_DEFAULT, name) == reinterpret_cast<void *>(ours) &&
           dlsym(RTLD_NEXT, name) == reinterpret_cast<void *>(glibcs);
  };
  const int savedErrno = errno;
  __parloom_heap.interposesGlibc = leadsFrom("malloc", parloomMalloc, __libc_malloc) &&
                                   leadsFrom("calloc", parloomCalloc, __libc_calloc) &&
                                   leadsFrom("realloc", parloomRealloc, __libc_realloc) &&
                                   leadsFrom("free", parloomFree, __libc_free);
  __parloom_heap.isSurveyed = true;
  errno = savedErrno;
}
