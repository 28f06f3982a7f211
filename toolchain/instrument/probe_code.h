// The instructions that a probe consists of.
#pragma once

#include "toolchain/instrument/probe_sites.h"
#include "toolchain/regions/regions.h"

#include <llvm/ADT/ArrayRef.h>

namespace parloom {

struct ProbedRegion {
  const Region *region;
  /// The address of its timing::Probe.
  llvm::Constant *probe;
};

/// Surrounds the function's regions with probes, and tells the runtime where the function
/// resumes after skipped exits, and where it ends the program abruptly.
void emitProbes(llvm::Function &function, llvm::ArrayRef<ProbedRegion> regions,
                const ProbeSites &sites);

} // namespace parloom
