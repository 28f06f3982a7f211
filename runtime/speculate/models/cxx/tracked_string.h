// std::string, by its layout. The models do not use the class itself: that would put copies of its
// members into the runtime's archive, and the linker would prefer those to the library's.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <string_view>

#define STRING_MODEL(Result, member, ...)                                                          \
  MODEL(Result, _ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE##member, __VA_ARGS__)
#define CONST_STRING_MODEL(Result, member, ...)                                                    \
  MODEL(Result, _ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE##member, __VA_ARGS__)

namespace parloom::speculate::models {

/// Every member declares what it touches. Capacities grow just as the library's do.
class TrackedString {
public:
  static constexpr std::size_t localCapacity = 15;

  [[nodiscard]] char *data() const { return load(bytes); }
  [[nodiscard]] std::size_t size() const { return load(length); }
  [[nodiscard]] std::size_t capacity() const { return isLocal() ? localCapacity : load(allocated); }
  /// The read of the bytes themselves is left to the caller.
  [[nodiscard]] std::string_view view() const { return {data(), size()}; }
  /// As above. Stops where the library would throw out_of_range.
  [[nodiscard]] std::string_view part(std::size_t position, std::size_t limit) const;

  /// Allocates for `wanted` characters, or for more and then says so.
  static char *allocate(std::size_t &wanted, std::size_t oldCapacity);

  /// Begins the life of a string, whose characters the caller then stores.
  char *construct(std::size_t size);
  void constructFrom(std::string_view text);
  void constructByMoving(TrackedString &other);
  void dispose();

  void setSize(std::size_t size);
  void reserve(std::size_t wanted);
  void shrink();
  void assign(std::string_view text);
  void assignByMoving(TrackedString &other);
  void swap(TrackedString &other) noexcept;

  /// Moves to a larger block, with a gap of `added` characters in place of `removed`. Fills the gap
  /// from `from` unless that is null. Does not set the size.
  void relocate(std::size_t position, std::size_t removed, const char *from, std::size_t added);
  /// Returns a gap of `added` characters in place of `removed`, for the caller to fill.
  char *makeGap(std::size_t position, std::size_t removed, std::size_t added);
  void replace(std::size_t position, std::size_t removed, std::string_view text);
  void append(std::string_view text) { replace(size(), 0, text); }

private:
  [[nodiscard]] bool isLocal() const { return data() == local; }
  void adopt(char *block, std::size_t blockCapacity);

  char *bytes;
  std::size_t length;
  union {
    char local[localCapacity + 1];
    std::size_t allocated;
  };
};

} // namespace parloom::speculate::models
