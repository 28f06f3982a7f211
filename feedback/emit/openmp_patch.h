// `parloom emit --openmp`: a patch that gives the proved loops of the plan OpenMP directives.
#pragma once

#include "feedback/project/workspace.h"

#include <string>

namespace parloom {

/// With paths from the project's root. Says why it leaves a loop out. Throws Error if it has none.
std::string emitOpenMp(const Workspace &workspace);

} // namespace parloom
