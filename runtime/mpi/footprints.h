// Turns the subscripts that generated code reports into addresses.
#pragma once

#include "runtime/mpi/arrays.h"

namespace parloom::mpi {

/// No array lies below this, so a nest's scalars go by their offsets among its variables.
inline constexpr Address endOfScalars = pageSize;

struct Touch {
  /// Negative for a scalar.
  int array;
  Stripes bytes;
  bool writes;
};

using FootprintFunction = void (*)(const void *variables, const parloom_task *task);

/// In the order in which `function` reports them.
std::vector<Touch> touchesOf(FootprintFunction function, const void *variables,
                             const parloom_task &task, const Arrays &arrays);

} // namespace parloom::mpi
