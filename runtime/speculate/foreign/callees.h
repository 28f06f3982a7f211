#pragma once

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

/// What runs when foreign code calls `function`, which is not foreign. Stops if nothing can.
const void *standInFor(const void *function);

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
