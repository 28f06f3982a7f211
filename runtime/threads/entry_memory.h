// The memory of one threaded entry: the log, the pieces' results, and each member's scratch arrays.
#pragma once

#include "runtime/threads/loop_abi.h"
#include "runtime/threads/team.h"

namespace parloom::threads {

/// Needs the claim on the pool.
class EntryMemory {
public:
  EntryMemory() = default;
  ~EntryMemory();
  EntryMemory(const EntryMemory &) = delete;
  EntryMemory &operator=(const EntryMemory &) = delete;

  /// Fails if the entry needs too much.
  bool reserve(const abi::Loop &loop, const Job &job, const std::int64_t *parameters);

  [[nodiscard]] void *log() const { return base + logOffset; }
  /// These two belong to the piece that starts with the block.
  [[nodiscard]] void *resultAt(std::uint32_t block) const {
    return base + resultsOffset + block * resultStride + resultHeader;
  }
  [[nodiscard]] std::uint32_t &endBlockAt(std::uint32_t block) const {
    return *reinterpret_cast<std::uint32_t *>(base + resultsOffset + block * resultStride);
  }
  [[nodiscard]] const std::int64_t *shiftsFor(unsigned seat) const {
    return reinterpret_cast<std::int64_t *>(base) + (seat + 1) * privateCount;
  }
  [[nodiscard]] const std::int64_t *noShifts() const {
    return reinterpret_cast<std::int64_t *>(base);
  }

private:
  static constexpr std::uint64_t resultHeader = 16;

  char *base = nullptr;
  std::uint64_t privateCount = 0;
  std::uint64_t resultsOffset = 0;
  std::uint64_t resultStride = 0;
  std::uint64_t logOffset = 0;
};

} // namespace parloom::threads
