#include <cstddef>
#include <cstdint>
#include <cstring>

namespace {

/// By their bits, since arithmetic would raise flags.
template <typename Bits, int FractionBits> bool arePlain(const char *keys, std::size_t count) {
  constexpr Bits magnitude = ~Bits{0} >> 1;
  constexpr Bits leastNormal = Bits{1} << FractionBits;
  constexpr Bits infinity = magnitude - leastNormal + 1;
  bool isOdd = false;
  for (std::size_t at = 0; at < count; ++at) {
    Bits bits = 0;
    std::memcpy(&bits, keys + at * sizeof bits, sizeof bits);
    isOdd |= bits != 0 && ((bits & magnitude) < leastNormal || (bits & magnitude) > infinity);
  }
  return !isOdd;
}

} // namespace

/// Whether keys that compare equal have the same bytes, so that all sorts agree on them: there is
/// no NaN, no -0, and no subnormal, which the processor may be set to take for 0.
extern "C" bool __parloom_has_plain_floats(const char *keys, std::size_t count, int kind) {
  constexpr int singlePrecision = 4;
  return kind == singlePrecision ? arePlain<std::uint32_t, 23>(keys, count)
                                 : arePlain<std::uint64_t, 52>(keys, count);
}
