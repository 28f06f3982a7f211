// Names the memory that a pointer leads to, as feedback/formats/unit_summary.h describes.
#pragma once

#include "feedback/formats/unit_summary.h"

#include <llvm/IR/Module.h>

namespace parloom {

/// "dir/file.c:name" for a global that only this file sees, otherwise its symbol.
std::string keyOfGlobal(const llvm::GlobalValue &global, const std::string &unit);

/// Numbers local objects in the order in which it meets them.
class MemoryNames {
public:
  MemoryNames(const llvm::DataLayout &layout, std::string unit)
      : layout(layout), unit(std::move(unit)) {}

  /// Constants and null have no name.
  Locations of(const llvm::Value &pointer, unsigned loadsBehind = 0);

private:
  Locations ofObject(const llvm::Value &object, unsigned loadsBehind);

  const llvm::DataLayout &layout;
  std::string unit;
  llvm::DenseMap<const llvm::Value *, unsigned> locals;
};

} // namespace parloom
