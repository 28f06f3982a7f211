// Finds a function's loops and call sites, and names them so that a plan can refer to them.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace parloom {

struct Region {
  /// Starts with the key of the function that holds the region after inlining.
  std::string name;
  /// Exactly one of these is set.
  llvm::BasicBlock *header = nullptr;
  llvm::CallBase *call = nullptr;
  llvm::DebugLoc location;
};

class RegionNames {
public:
  /// Reads the module before any optimization, to number regions as the source has them.
  RegionNames(const llvm::Module &module, std::filesystem::path root);

  /// "dir/file.c:symbol", or the symbol alone for a function that many files may define.
  [[nodiscard]] std::string keyOf(const llvm::Function &function) const;

  /// The function's regions after inlining, in program order. Changes nothing.
  [[nodiscard]] std::vector<Region> regionsOf(llvm::Function &function) const;

  /// The location's file, relative to the project's root where it lies inside.
  [[nodiscard]] std::string fileOf(const llvm::DILocation &location) const;

private:
  std::filesystem::path root;
};

} // namespace parloom
