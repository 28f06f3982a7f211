// Turns the profiles into a plan, and keeps of it what measures faster.
#pragma once

#include "feedback/flow/profiling.h"
#include "feedback/flow/verifier.h"
#include "feedback/report/report.h"

namespace parloom {

struct Decision {
  Plan plan;
  Report report;
};

/// Leaves the program built from the plan.
Decision decide(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
                const Machine &machine, double serialSeconds, bool timed);

} // namespace parloom
