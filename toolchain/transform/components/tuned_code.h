// Applies what `parloom tune` has chosen, before any optimization.
#pragma once

#include "feedback/formats/tuning.h"
#include "toolchain/regions/regions.h"

namespace parloom {

/// Returns all calls that components could take the place of.
std::vector<ComponentSite> bindComponents(llvm::Module &module, const RegionNames &names,
                                          const Bindings &bindings);

/// Those of `optimizerOptions`. It leaves a file alone if they could change its rounding.
void applyOptions(llvm::Module &module, const std::set<std::string> &options);

/// A component is not tracked, so a helper sorts as the source says.
void unbindSorts(llvm::Function &tracked);
/// Comes last, after all tracked code has been made.
void finishBindings(llvm::Module &module);

} // namespace parloom
