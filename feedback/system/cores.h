#pragma once

namespace parloom {

/// PARLOOM_WORKERS, or else those that this process may run on.
unsigned allowedCores();

} // namespace parloom
