// For a build that names its compiler itself. Bear watches it once, and its compiler, archiver and
// linker commands become a script that runs them again with the wrappers.
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

namespace parloom {

/// The same request with that script as its build, if it asks for Bear. Throws Error.
Request withCapturedBuild(Request request, const Workspace &workspace);

} // namespace parloom
