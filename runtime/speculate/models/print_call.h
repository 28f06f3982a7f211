// One call of the printf family: what it reads, what it prints, and how to repeat it elsewhere.
#pragma once

#include "runtime/speculate/models/argument_list.h"
#include "runtime/speculate/models/small_vector.h"

#include <cstdio>

namespace parloom::speculate::models {

class PrintCall {
public:
  static constexpr std::size_t maxArguments = 64;

  /// Declares the reads, and formats the text. Stops at a conversion that it does not know.
  PrintCall(const char *format, std::va_list arguments);

  /// The text ends in a terminator, which `length` does not count.
  const char *text() { return formatted.begin(); }
  [[nodiscard]] std::size_t length() const { return formatted.size() - 1; }

  [[nodiscard]] bool reads(const void *address, std::size_t size) const;
  [[nodiscard]] bool printsErrno() const { return usesErrno; }
  /// Whether the format has a %n.
  [[nodiscard]] bool countsBytes() const;
  void storeByteCounts() const;

  /// A copy of the format, the arguments and their strings, which may be moved.
  [[nodiscard]] std::size_t packedSize() const;
  void pack(char *to) const;
  /// Makes the packed call on `stream`.
  static int printPacked(std::FILE *stream, const char *packed);

private:
  enum class Type : std::uint8_t { Unused, Integer, Double, LongDouble, String, ByteCount };

  struct Argument {
    Type type;
    std::uint8_t countSize; ///< Of the integer that %n sets.
    std::size_t length;     ///< How much of a string is printed, or the count for %n.
    ArgumentSlot slots[2];
  };

  struct Conversion;
  struct Packed;

  const char *parseConversion(const char *at, Conversion &conversion);
  int parseStar(const char *&at);
  int claimArgument(int position, Type type);
  void fetchArguments(std::va_list list);
  void readStringOf(const Conversion &conversion);
  /// Returns the number of slots used, and tells where each argument went.
  std::size_t layOut(ArgumentSlot *slots, std::uint8_t *slotOf) const;
  void formatText();

  const char *format;
  std::size_t formatLength;
  Argument arguments[maxArguments];
  std::size_t argumentCount = 0;
  bool positional = false;
  bool usesErrno = false;
  SmallVector<char, 512> formatted;
};

} // namespace parloom::speculate::models
