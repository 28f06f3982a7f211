// Finds a function's loops and call sites, and names them so that a plan can refer to them.
//
//   src/a.c:main#2         the second loop in main's source
//   src/a.c:main@3         its third call
//   src/a.c:main/step#1    the first loop of step, inlined into main
//   src/a.c:main/step#1~2  a second copy of that loop in main
//
// Ordinal 0 marks a region that the optimizer made, such as a loop from tail recursion.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <filesystem>
#include <map>
#include <string>
#include <utility>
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

/// The regions of each defined function in a module.
using ModuleRegions = std::vector<std::pair<llvm::Function *, std::vector<Region>>>;

class RegionNames {
public:
  /// Reads the module before any optimization, to number regions as the source has them.
  RegionNames(const llvm::Module &module, std::filesystem::path root,
              const std::filesystem::path &generated);

  /// "dir/file.c:symbol", or the symbol alone for a function that many files may define.
  [[nodiscard]] std::string keyOf(const llvm::Function &function) const;

  /// The function's regions after inlining, in program order. Changes nothing.
  [[nodiscard]] std::vector<Region> regionsOf(llvm::Function &function) const;

  /// The location's file, relative to the project's root where it lies inside.
  [[nodiscard]] std::string fileOf(const llvm::DILocation &location) const;

  /// Code from a system header is known by the user's line that it was inlined into.
  [[nodiscard]] const llvm::DILocation &usersPlaceOf(const llvm::DILocation &location) const {
    const llvm::DILocation *caller = location.getInlinedAt();
    return caller != nullptr && fileOf(location).starts_with('/') ? usersPlaceOf(*caller)
                                                                  : location;
  }

  /// The compiled source file, relative to the project's root.
  [[nodiscard]] const std::string &unit() const { return unitFile; }

private:
  /// Ordinals by line and column.
  using Ordinals = std::map<std::pair<unsigned, unsigned>, unsigned>;

  struct SourceFunction {
    std::string symbol;
    Ordinals loops;
    Ordinals calls;
  };

  static SourceFunction number(const llvm::Function &function);
  [[nodiscard]] const SourceFunction *sourceOf(const llvm::DILocation &location) const;
  /// The part of a region's name that follows its function's key.
  [[nodiscard]] std::string placeOf(const Region &region) const;

  std::filesystem::path root;
  std::string unitFile;
  std::map<const llvm::DISubprogram *, SourceFunction> sources;
  /// Finds the original of a function that the optimizer copied, by its file and line.
  std::map<std::pair<const llvm::DIFile *, unsigned>, const llvm::DISubprogram *> originals;
  mutable std::map<const llvm::DIFile *, std::string> files;
};

/// Whether a call is a region: intrinsics and inline assembly are not.
bool isCallRegion(const llvm::CallBase &call);

} // namespace parloom
