// setjmp, as old code uses it for errors. Nothing ever jumps to the place: a longjmp stops the
// stretch, and by the stretch's end the function that called setjmp has returned.
#include "runtime/speculate/models/footprint.h"

#include <csetjmp>

namespace parloom::speculate::models {

MODEL(int, _setjmp, __jmp_buf_tag *place) {
  std::memset(written(&place->__jmpbuf), 0, sizeof place->__jmpbuf);
  store(place->__mask_was_saved, 0);
  return 0;
}

MODEL(int, __sigsetjmp, __jmp_buf_tag *place, int savesMask) {
  if (savesMask != 0)
    stop("saves the signal mask");
  return modelOf_setjmp(place);
}

} // namespace parloom::speculate::models
