// The functions of <string.h> and <strings.h> that work on blocks of a given size.
#include "runtime/speculate/models/footprint.h"

#include <bit>
#include <cstdlib>
namespace parloom::speculate::models {

MODEL(void *, memmove, void *to, const void *from, std::size_t size) {
  copyBytes(to, from, size);
  return to;
}
// On x86-64, glibc's memcpy is its memmove.
MODEL_ALIAS(memcpy, memmove);

MODEL(void *, __memmove_chk, void *to, const void *from, std::size_t size, std::size_t room) {
  stopOnOverflow(size, room);
  return modelOfmemmove(to, from, size);
}
MODEL_ALIAS(__memcpy_chk, __memmove_chk);

MODEL(void *, mempcpy, char *to, const void *from, std::size_t size) {
  copyBytes(to, from, size);
  return to + size;
}

MODEL(void, bcopy, const void *from, void *to, std::size_t size) { copyBytes(to, from, size); }

MODEL(void *, memset, void *to, int byte, std::size_t size) {
  fillBytes(to, byte, size);
  return to;
}

MODEL(void *, __memset_chk, void *to, int byte, std::size_t size, std::size_t room) {
  stopOnOverflow(size, room);
  return modelOfmemset(to, byte, size);
}

MODEL(void, bzero, void *to, std::size_t size) { fillBytes(to, 0, size); }
MODEL_ALIAS(explicit_bzero, bzero);

MODEL(int, memcmp, const void *left, const void *right, std::size_t size) {
  return compareBytes(left, right, size);
}
MODEL_ALIAS(bcmp, memcmp);

MODEL(const char *, memchr, const char *block, int byte, std::size_t size) {
  const auto *found = static_cast<const char *>(std::memchr(block, byte, size));
  noteRead(block, found != nullptr ? found - block + 1 : size);
  return found;
}

MODEL(const char *, rawmemchr, const char *block, int byte) {
  const auto *found = static_cast<const char *>(rawmemchr(block, byte));
  noteRead(block, found - block + 1);
  return found;
}

MODEL(const char *, memrchr, const char *block, int byte, std::size_t size) {
  const auto *found = static_cast<const char *>(memrchr(block, byte, size));
  const char *first = found != nullptr ? found : block;
  noteRead(first, block + size - first);
  return found;
}

MODEL(const char *, memmem, const char *block, std::size_t size, const void *wanted,
      std::size_t wantedSize) {
  const auto *found = static_cast<const char *>(memmem(block, size, wanted, wantedSize));
  noteRead(wanted, wantedSize);
  noteRead(block, found != nullptr ? found - block + wantedSize : size);
  return found;
}

MODEL(void *, memccpy, char *to, const char *from, int last, std::size_t limit) {
  const char *found = modelOfmemchr(from, last, limit);
  const std::size_t size = found != nullptr ? found - from + 1 : limit;
  stopOnOverlap(to, size, from, size);
  storeBytes(to, from, size);
  return found != nullptr ? to + size : nullptr;
}

MODEL(int, posix_memalign, void **result, std::size_t alignment, std::size_t size) {
  if (alignment < sizeof(void *) || !std::has_single_bit(alignment))
    return EINVAL;
  return posix_memalign(written(result), alignment, size);
}

} // namespace parloom::speculate::models
