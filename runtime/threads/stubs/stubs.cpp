// Stands in for the runtime in a link without libc: every proved loop runs as it was written.
#include <cstdint>

// Hidden, so that no other library mistakes these for the runtime.
#pragma GCC visibility push(hidden)
extern "C" {

/// Returns abi::Way::Unwatched, after which generated code calls none of the others.
std::int32_t __parloom_loop_begin() { return 0; }

void __parloom_loop_run() { __builtin_trap(); }
void __parloom_loop_end() { __builtin_trap(); }
void __parloom_GOMP_parallel_loop_runtime_start() { __builtin_trap(); }
void __parloom_GOMP_loop_runtime_next() { __builtin_trap(); }
void __parloom_GOMP_loop_end_nowait() { __builtin_trap(); }
void __parloom_GOMP_parallel_end() { __builtin_trap(); }

std::int32_t __parloom_is_readable() { return 0; }
}
#pragma GCC visibility pop
