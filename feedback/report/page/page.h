// The report as one page that needs no network.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/project/workspace.h"

namespace parloom {

/// Keeps every timed region for the page's picture. The report has only the hot ones.
void writeTimeTree(const ProgramFacts &facts, const TimeProfile &profile,
                   const Workspace &workspace);

/// With a `token`, the page sends answers to the server that it came from.
std::string formatPage(const Workspace &workspace, const std::string &token = "");

} // namespace parloom
