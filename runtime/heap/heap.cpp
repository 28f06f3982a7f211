#include "runtime/heap/heap.h"

#include "runtime/common/keep_errno.h"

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

using namespace parloom;
using namespace parloom::heap;

namespace {

int glibcPosixMemalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0)
    return EINVAL;
  void *block = __libc_memalign(alignment, size);
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}

/// The definitions that the program would have used. A static executable has only glibc's.
struct Next {
  decltype(__libc_malloc) *malloc = __libc_malloc;
  decltype(__libc_calloc) *calloc = __libc_calloc;
  decltype(__libc_realloc) *realloc = __libc_realloc;
  decltype(__libc_free) *free = __libc_free;
  decltype(__libc_memalign) *alignedAlloc = __libc_memalign;
  decltype(glibcPosixMemalign) *posixMemalign = glibcPosixMemalign;
  bool isKnown = false;
};

constinit Next nextDefinitions;

/// All are found at the first allocation. Later, within another call of the loader that has an
/// error message to free, dlsym would free that a second time.
const Next &next() {
  Next &all = nextDefinitions;
  if (all.isKnown) [[likely]]
    return all;
  const auto find = []<typename Function>(Function *&function, const char *name) {
    if (void *found = dlsym(RTLD_NEXT, name))
      function = reinterpret_cast<Function *>(found);
  };
  find(all.malloc, "malloc");
  find(all.calloc, "calloc");
  find(all.realloc, "realloc");
  find(all.free, "free");
  find(all.alignedAlloc, "aligned_alloc");
  find(all.posixMemalign, "posix_memalign");
  all.isKnown = true;
  return all;
}

bool inZone(const void *block) {
  return reinterpret_cast<uintptr_t>(block) - zoneBegin < zoneEnd - zoneBegin &&
         __parloom_heap.ownsZone;
}

/// Gives each page back to the system as its last block goes.
void releaseSurvivor(void *block) {
  const KeepErrno keep;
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
  if (const Allocator *tracked = __parloom_heap.tracked)
    return tracked->allocate(size, usualAlignment, false);
  return next().malloc(size);
}

void *parloomCalloc(size_t count, size_t size) {
  if (const Allocator *tracked = __parloom_heap.tracked) {
    size_t total = 0;
    return tracked->allocate(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total,
                             usualAlignment, true);
  }
  return next().calloc(count, size);
}

void *parloomRealloc(void *block, size_t size) {
  if (const Allocator *tracked = __parloom_heap.tracked)
    return block ? tracked->resize(block, size) : tracked->allocate(size, usualAlignment, false);
  if (inZone(block))
    return resizeSurvivor(block, size);
  return next().realloc(block, size);
}

void parloomFree(void *block) {
  if (!block)
    return;
  if (const Allocator *tracked = __parloom_heap.tracked)
    tracked->release(block);
  else if (inZone(block))
    releaseSurvivor(block);
  else
    next().free(block);
}

void *parloomAlignedAlloc(size_t alignment, size_t size) {
  if (const Allocator *tracked = __parloom_heap.tracked)
    return tracked->allocate(size, alignment, false);
  return next().alignedAlloc(alignment, size);
}

int parloomPosixMemalign(void **result, size_t alignment, size_t size) {
  if (const Allocator *tracked = __parloom_heap.tracked) {
    *result = tracked->allocate(size, alignment, false);
    return 0;
  }
  return next().posixMemalign(result, alignment, size);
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
  const KeepErrno keep;
  __parloom_heap.interposesGlibc = leadsFrom("malloc", parloomMalloc, __libc_malloc) &&
                                   leadsFrom("calloc", parloomCalloc, __libc_calloc) &&
                                   leadsFrom("realloc", parloomRealloc, __libc_realloc) &&
                                   leadsFrom("free", parloomFree, __libc_free);
  __parloom_heap.isSurveyed = true;
}
