// Times the entry and exit of loops and call sites.
#pragma once

#include "toolchain/regions/regions.h"

#include <set>
#include <string>

namespace parloom {

/// Probes each of `regions` that `fineGrained`, the contents of fb_file, does not rule out.
void insertProbes(llvm::Module &module, const RegionNames &names, const ModuleRegions &regions,
                  const std::set<std::string> &fineGrained);

} // namespace parloom
