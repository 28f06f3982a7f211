// The executable and its libraries, which lie at other addresses on each rank.
#pragma once

#include "runtime/mpi/directory.h"

namespace parloom::mpi {

/// Notes the loaded files. Ranks with another digest might compute other results, since libm also
/// picks its code by the processor.
Digest surveyImages();

/// Where a pointer into the program's own files points, in a form that holds on every rank.
struct ImagePlace {
  /// Negative for a library that was loaded after the start.
  int image = -1;
  Address offset = 0;
};

ImagePlace placeOf(const void *pointer);
void *pointerTo(ImagePlace place);

} // namespace parloom::mpi
