// `parloom emit --mpi`: the C that the plan makes of the project's sources.
#pragma once

#include "feedback/project/workspace.h"

#include <string>

namespace parloom {

/// Writes each source that the plan changes into `folder`, and returns how to build them. With no
/// folder there must be just one such source, and that is returned. Throws Error.
std::string emitMpi(const Workspace &workspace, const std::filesystem::path &folder);

/// What mpicc needs besides the sources.
std::string mpiBuildOptions();

} // namespace parloom
