// What each instruction does to memory that others can see.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace parloom {

/// For an underlying object.
bool isStackObject(const llvm::Value *object);

struct Access {
  enum Kind : std::uint8_t {
    Read,
    Write,
    /// The load or a store of an integer whose old value is used for nothing but adding to it.
    Add,
    /// The load of a pointer that is only tested for null, freed or reallocated.
    Owner,
  };

  llvm::Instruction *instruction;
  Kind kind;
  /// With a mask, this may be a vector of addresses.
  llvm::Value *address;
  /// In bytes; with a mask, of one lane.
  llvm::Value *size;
  llvm::Value *mask = nullptr;

  [[nodiscard]] std::optional<std::uint64_t> fixedSize() const;
  [[nodiscard]] bool isOnOwnStack() const;
};

struct Accesses {
  /// Dominators first. Leaves out constants.
  std::vector<Access> tracked;
  /// Instructions whose effect is not known.
  std::vector<llvm::Instruction *> unknown;
};

Accesses findAccesses(llvm::Function &function, llvm::AAResults &aliases,
                      const llvm::TargetLibraryInfo &library);

/// Whether the call stays as it is, since the code generator would expand it, and its accesses
/// are known.
bool isBuiltIn(const llvm::CallBase &call, const llvm::TargetLibraryInfo &library);

} // namespace parloom
