// Lays out a region's frame: an abi::Frame, and a slot for each value that crosses a checkpoint.
#pragma once

#include "runtime/abi.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace parloom {

class FrameLayout {
public:
  static constexpr std::uint64_t alignment = 16;

  /// The offset of a new slot.
  std::uint64_t addSlot(llvm::Type *type, const llvm::Module &module) {
    const std::uint64_t offset = bytes;
    bytes += llvm::alignTo(module.getDataLayout().getTypeStoreSize(type), slotAlignment);
    return offset;
  }

  /// The offset of the slot for one of the host function's values.
  std::uint64_t slotOf(llvm::Value *value, const llvm::Module &module) {
    const auto [entry, isNew] = slots.insert({value, 0});
    if (isNew)
      entry->second = addSlot(value->getType(), module);
    return entry->second;
  }

  [[nodiscard]] const auto &values() const { return slots; }
  [[nodiscard]] std::uint64_t size() const { return bytes; }

  static llvm::LoadInst *load(llvm::IRBuilderBase &builder, llvm::Value *frame,
                              std::uint64_t offset, llvm::Type *type) {
    return builder.CreateAlignedLoad(type, addressOf(builder, frame, offset),
                                     llvm::Align(slotAlignment));
  }

  static llvm::StoreInst *store(llvm::IRBuilderBase &builder, llvm::Value *frame,
                                std::uint64_t offset, llvm::Value *value) {
    return builder.CreateAlignedStore(value, addressOf(builder, frame, offset),
                                      llvm::Align(slotAlignment));
  }

private:
  static constexpr std::uint64_t slotAlignment = 8;

  static llvm::Value *addressOf(llvm::IRBuilderBase &builder, llvm::Value *frame,
                                std::uint64_t offset) {
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), frame, offset);
  }

  llvm::MapVector<llvm::Value *, std::uint64_t> slots;
  std::uint64_t bytes = sizeof(abi::Frame);
};

} // namespace parloom
