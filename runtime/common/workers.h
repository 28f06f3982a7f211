#pragma once

namespace parloom {

inline constexpr unsigned maxWorkers = 128;

/// The cores that the program may use, itself included: PARLOOM_WORKERS, or else what its affinity
/// and its cgroup's quota allow. Leaves errno changed. One thread at a time: its buffers are
/// static, since that thread may have little stack.
unsigned workerCount();

} // namespace parloom
