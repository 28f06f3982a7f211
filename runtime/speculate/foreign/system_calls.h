#pragma once

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

/// The sandbox allows some system calls, for the models. This denies them all to foreign code.
void denySystemCalls();

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
