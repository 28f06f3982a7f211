// dynamic_cast.
#include "runtime/speculate/models/footprint.h"

#include <cxxabi.h>

namespace parloom::speculate::models {

using Class = __cxxabiv1::__class_type_info;

/// The answer follows from two pointers to constant tables: the part's and the whole object's.
MODEL(void *, __dynamic_cast, const char *part, const Class *from, const Class *to,
      std::ptrdiff_t hint) {
  constexpr int offsetToTopSlot = -2;
  const std::ptrdiff_t *table = load(*reinterpret_cast<const std::ptrdiff_t *const *>(part));
  noteRead(part + table[offsetToTopSlot], sizeof(void *));
  return __cxxabiv1::__dynamic_cast(part, from, to, hint);
}

} // namespace parloom::speculate::models
