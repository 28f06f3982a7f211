// `parloom build`, from the plain build to the verified plan.
#pragma once

#include "feedback/project/request.h"
#include "feedback/project/workspace.h"
#include "feedback/report/report.h"

namespace parloom {

enum class Timing : std::uint8_t { DropSlowRegions, KeepAllRegions };
enum class Extent : std::uint8_t { WhatChanged, Everything };

/// Leaves the plan, the report, and the program built from that plan. If it throws, the earlier
/// plan and report are as they were, and nothing instrumented or unverified is left.
Report buildProject(const Workspace &workspace, const Request &request, Timing timing,
                    Extent extent);

} // namespace parloom
