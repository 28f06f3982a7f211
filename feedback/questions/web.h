// `parloom ask --web`: the report's page, on which questions can be answered.
#pragma once

#include "feedback/project/workspace.h"

namespace parloom {

/// Prints the address, and serves on loopback until the process is ended. Throws Error.
void serveQuestions(const Workspace &workspace);

} // namespace parloom
