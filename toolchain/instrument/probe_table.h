// A module's counters and their names, and the calls that hand them to the timing runtime.
#pragma once

#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace parloom {

class ProbeTableBuilder {
public:
  /// Adds zeroed counters for the regions and a byte for each function, in the orders given.
  ProbeTableBuilder(llvm::Module &module, const std::vector<std::string> &regionNames,
                    const std::vector<std::string> &functionKeys);

  /// The address of a region's timing::Probe.
  [[nodiscard]] llvm::Constant *probe(std::size_t index) const;
  /// The address of the byte that says that a function ran.
  [[nodiscard]] llvm::Constant *executed(std::size_t index) const;

private:
  llvm::GlobalVariable *probes;
  llvm::GlobalVariable *executedBytes;
};

} // namespace parloom
