// One call of the scanf family. It scans into scratch, to learn what the real call would store.
#pragma once

#include "runtime/speculate/models/argument_list.h"
#include "runtime/speculate/models/small_vector.h"

namespace parloom::speculate::models {

class ScanCall {
public:
  /// Declares the read of the format. Stops at a conversion that it does not know.
  ScanCall(const char *format, std::va_list arguments);

  /// Points `list` at blank scratch that suffices for an input of `inputSize` bytes.
  void prepare(std::va_list list, std::size_t inputSize);
  /// Stores what the scan assigned. `result` is what it returned. Stops rather than store into
  /// the string that was scanned, if one is given.
  void storeResults(int result, const char *text = nullptr, std::size_t textSize = 0);

private:
  enum class Type : std::uint8_t { Number, ByteCount, String };

  struct Target {
    Type type;
    std::size_t size; ///< For a string, its greatest size, or `unlimited`.
    void *place;
    std::size_t scratchOffset;
    std::size_t scratchSize;
  };

  const char *parseConversion(const char *at, std::va_list arguments);

  SmallVector<Target, 16> targets;
  SmallVector<ArgumentSlot, 16> slots;
  SmallVector<long double, 128> scratch;
};

} // namespace parloom::speculate::models
