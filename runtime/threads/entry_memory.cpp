#include "runtime/threads/entry_memory.h"

#include "runtime/common/pages.h"
#include "runtime/threads/x86_64.h"

#include <algorithm>
#include <bit>
#include <sys/mman.h>

namespace parloom::threads {
namespace {

constexpr std::uint64_t megabyte = std::uint64_t{1} << 20;
constexpr std::uint64_t mostBytes = 1024 * megabyte;
/// More is given back after each entry.
constexpr std::uint64_t keptBytes = 64 * megabyte;

char *memory;
std::uint64_t capacity;

void unmap() {
  if (memory)
    munmap(memory, capacity);
  memory = nullptr;
  capacity = 0;
}

bool ensureCapacity(std::uint64_t size) {
  if (size <= capacity)
    return true;
  unmap();
  size = std::bit_ceil(std::max(size, megabyte));
  void *pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
    return false;
  memory = static_cast<char *>(pages);
  capacity = size;
  return true;
}

/// Past mostBytes, only "too many" matters.
std::uint64_t bytesFor(std::uint64_t count, std::uint64_t each) {
  std::uint64_t bytes = 0;
  return __builtin_mul_overflow(count, each, &bytes) || bytes > mostBytes
             ? 2 * mostBytes
             : roundUp(bytes, cpu::apart);
}

struct Scratch {
  std::uint64_t address;
  /// For a copy at any alignment.
  std::uint64_t room;
};

Scratch scratchOf(const abi::Loop &loop, std::uint64_t access, const std::int64_t *parameters) {
  const auto valueOf = [&](std::uint64_t number) {
    const abi::Term &term = loop.terms[number];
    return term.kind == abi::Term::Parameter ? parameters[term.left] : term.left;
  };
  const std::int64_t size = std::max<std::int64_t>(valueOf(loop.accesses[access].size), 0);
  return {static_cast<std::uint64_t>(valueOf(loop.accesses[access].address)),
          bytesFor(size, 1) + cpu::apart};
}

} // namespace

EntryMemory::~EntryMemory() {
  if (base && capacity > keptBytes)
    unmap();
}

bool EntryMemory::reserve(const abi::Loop &loop, const Job &job, const std::int64_t *parameters) {
  privateCount = loop.privates.count;
  if (privateCount == 0 && loop.resultBytes == 0 && loop.logBytes == 0)
    return true;
  std::uint64_t scratchBytes = 0;
  for (const std::uint64_t access : loop.privates)
    scratchBytes += scratchOf(loop, access, parameters).room;
  resultStride = resultHeader + roundUp(loop.resultBytes, 16);
  // What seldom changes its size comes first, and so stays in its thread's cache.
  const std::uint64_t scratchOffset =
      bytesFor((job.members + 1) * privateCount, sizeof(std::int64_t));
  resultsOffset = scratchOffset + bytesFor(job.members, scratchBytes);
  logOffset = resultsOffset + bytesFor(job.blocks, resultStride);
  const std::uint64_t size = logOffset + bytesFor(job.trips, loop.logBytes);
  if (size > mostBytes || !ensureCapacity(size))
    return false;
  base = memory;

  auto *shift = std::fill_n(reinterpret_cast<std::int64_t *>(base), privateCount, 0);
  auto copy = reinterpret_cast<std::uint64_t>(base + scratchOffset);
  for (unsigned seat = 0; seat < job.members; ++seat)
    for (const std::uint64_t access : loop.privates) {
      const Scratch scratch = scratchOf(loop, access, parameters);
      *shift++ = copy + scratch.address % 64 - scratch.address;
      copy += scratch.room;
    }
  return true;
}

} // namespace parloom::threads
