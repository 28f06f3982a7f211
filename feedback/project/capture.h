// For a build that names its compiler itself. A compilation database tells which compilers and
// objects those are. The build then runs as it is, but each of those compilers becomes a wrapper.
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"

namespace parloom {

/// The same request with its build so redirected, if it asks for Bear or names a database. Throws
/// Error.
Request withCapturedBuild(Request request, const Workspace &workspace);

} // namespace parloom
