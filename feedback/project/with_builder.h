// The frame of a command that builds the project in stages.
#pragma once

#include "feedback/project/builder.h"
#include "feedback/project/capture.h"
#include "feedback/system/progress.h"

namespace parloom {

/// Returns `work(captured request, builder)`. If that throws, nothing unverified is left in the
/// project, which must have been claimed.
template <typename Work>
auto withBuilder(const Workspace &workspace, const Request &request, Work work) {
  const Request captured = withCapturedBuild(request, workspace);
  Builder builder(workspace, captured);
  try {
    return work(captured, builder);
  } catch (...) {
    if (builder.removeUnverified())
      say("removed the instrumented and unverified objects and programs; the plan is unchanged");
    throw;
  }
}

} // namespace parloom
