// Measures what the profit tests need to know about this machine.
#pragma once

#include "feedback/planning/profit.h"

namespace parloom {

/// Those for which plans are made: at least 2.
unsigned availableCores();

/// Takes a few tens of milliseconds. Throws std::system_error if no process can be started.
Machine measureMachine();

} // namespace parloom
