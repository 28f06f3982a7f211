// Generated code takes `sin` for libm's, and so for pure. A program's own may read what only rank 0
// has set.
#include "runtime/common/system_libraries.h"
#include "runtime/mpi/parloom_mpi.h"

#include <set>

// The optimizer makes these of a sine and a cosine.
#define PARLOOM_FUSED_FUNCTIONS                                                                    \
  PARLOOM_DIRECT(sincos) PARLOOM_DIRECT(sincosf) PARLOOM_DIRECT(sincosl)

#define PARLOOM_DIRECT(symbol) [[gnu::weak]] void linked_##symbol() __asm__(#symbol);
#include "runtime/math_functions.def"
PARLOOM_FUSED_FUNCTIONS
#undef PARLOOM_DIRECT

namespace {

struct Function {
  const char *name;
  void (*linked)();
};

// Not constant: in a program that is not position-independent, these would be the PLT's addresses.
Function functions[]{
#define PARLOOM_DIRECT(symbol) {#symbol, linked_##symbol},
#include "runtime/math_functions.def"
    PARLOOM_FUSED_FUNCTIONS
#undef PARLOOM_DIRECT
};

std::set<std::string_view> findOwn() {
  std::set<std::string_view> names;
  for (const auto &[name, linked] : functions)
    if (linked != nullptr && !parloom::isInSystemLibrary(reinterpret_cast<void *>(linked)))
      names.insert(name);
  return names;
}

} // namespace

int parloom_mpi_is_own(const char *function) {
  static const auto *own = new std::set(findOwn());
  return own->contains(function) ? 1 : 0;
}
