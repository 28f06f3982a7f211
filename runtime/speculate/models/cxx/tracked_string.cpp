#include "runtime/speculate/models/cxx/tracked_string.h"

#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/small_vector.h"

namespace parloom::speculate::models {
namespace {

/// Far beyond what a helper may allocate, and far below where sums of sizes wrap around.
void stopIfHuge(std::size_t size) {
  if (size > std::size_t{1} << 40)
    stop("makes a string that is too long");
}

} // namespace

std::string_view TrackedString::part(std::size_t position, std::size_t limit) const {
  if (position > size())
    stop("uses a position beyond the end of a string");
  return {data() + position, std::min(limit, length - position)};
}

char *TrackedString::allocate(std::size_t &wanted, std::size_t oldCapacity) {
  stopIfHuge(wanted);
  if (wanted > oldCapacity)
    wanted = std::max(wanted, 2 * oldCapacity);
  return allocateAsLibrary(wanted + 1);
}

void TrackedString::adopt(char *block, std::size_t blockCapacity) {
  store(bytes, block);
  store(allocated, blockCapacity);
}

char *TrackedString::construct(std::size_t size) {
  if (size > localCapacity)
    adopt(allocate(size, 0), size);
  else
    store(bytes, +local);
  setSize(size);
  return bytes;
}

void TrackedString::constructFrom(std::string_view text) {
  copyBytes(construct(text.size()), text.data(), text.size());
}

void TrackedString::constructByMoving(TrackedString &other) {
  if (other.isLocal()) {
    constructFrom(other.view());
  } else {
    adopt(other.bytes, other.capacity());
    store(length, other.size());
  }
  other.construct(0);
}

void TrackedString::dispose() {
  if (!isLocal())
    freeAsLibrary(bytes);
}

void TrackedString::setSize(std::size_t size) {
  store(length, size);
  store(data()[size], '\0');
}

void TrackedString::reserve(std::size_t wanted) {
  if (wanted <= capacity())
    return;
  char *block = allocate(wanted, capacity());
  copyBytes(block, bytes, size() + 1);
  dispose();
  adopt(block, wanted);
}

void TrackedString::shrink() {
  if (isLocal() || (size() > localCapacity && length == capacity()))
    return;
  char *old = bytes;
  constructFrom(view());
  freeAsLibrary(old);
}

void TrackedString::assign(std::string_view text) {
  if (std::size_t wanted = text.size(); wanted > capacity()) {
    char *block = allocate(wanted, capacity());
    dispose();
    adopt(block, wanted);
  }
  copyBytes(bytes, text.data(), text.size());
  setSize(text.size());
}

void TrackedString::assignByMoving(TrackedString &other) {
  if (other.isLocal())
    assign(other.view());
  else if (isLocal())
    constructByMoving(other);
  else
    swap(other);
  other.setSize(0);
}

void TrackedString::swap(TrackedString &other) noexcept {
  if (this == &other)
    return;
  TrackedString held;
  held.constructByMoving(*this);
  constructByMoving(other);
  other.constructByMoving(held);
}

void TrackedString::relocate(std::size_t position, std::size_t removed, const char *from,
                             std::size_t added) {
  stopIfHuge(added);
  std::size_t wanted = size() + added - removed;
  char *block = allocate(wanted, capacity());
  copyBytes(block, bytes, position);
  if (from != nullptr)
    copyBytes(block + position, from, added);
  copyBytes(block + position + added, bytes + position + removed, length - position - removed);
  dispose();
  adopt(block, wanted);
}

char *TrackedString::makeGap(std::size_t position, std::size_t removed, std::size_t added) {
  stopIfHuge(added);
  const std::size_t newSize = size() + added - removed;
  if (newSize > capacity())
    relocate(position, removed, nullptr, added);
  else if (added != removed)
    copyBytes(bytes + position + added, bytes + position + removed, length - position - removed);
  setSize(newSize);
  return bytes + position;
}

void TrackedString::replace(std::size_t position, std::size_t removed, std::string_view text) {
  stopIfHuge(text.size());
  noteRead(text.data(), text.size());
  // Making the gap may move or free a part of the string itself.
  SmallVector<char, 64> saved;
  if (overlap(text.data(), text.size(), data(), size() + 1)) {
    saved.resize(text.size());
    std::ranges::copy(text, saved.begin());
    text = {saved.begin(), saved.size()};
  }
  storeBytes(makeGap(position, removed, text.size()), text.data(), text.size());
}

} // namespace parloom::speculate::models
