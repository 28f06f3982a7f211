#include "runtime/speculate/models/scan_call.h"

#include <bit>

namespace parloom::speculate::models {
namespace {

constexpr const char *unknownFormat = "scans with a format that is not modelled";
/// No string ends in this byte, and no count is so large as to end in it, so it shows what was not
/// stored.
constexpr char blank = '\xff';
constexpr std::size_t longDoubleValueSize = 10;

bool isOneOf(char byte, const char *set) { return byte != 0 && std::strchr(set, byte) != nullptr; }

bool consume(const char *&at, const char *prefix) {
  const std::size_t length = std::strlen(prefix);
  const bool found = std::strncmp(at, prefix, length) == 0;
  at += found ? length : 0;
  return found;
}

/// The sizes that a length modifier gives to an integer and to a real. Zero is not modelled.
struct Sizes {
  std::size_t integer;
  std::size_t real;
};

Sizes parseLength(const char *&at) {
  if (consume(at, "hh"))
    return {sizeof(char), 0};
  if (consume(at, "h"))
    return {sizeof(short), 0};
  if (consume(at, "ll") || consume(at, "L") || consume(at, "q"))
    return {sizeof(long long), longDoubleValueSize};
  if (consume(at, "l"))
    return {sizeof(long), sizeof(double)};
  if (consume(at, "j") || consume(at, "z") || consume(at, "t"))
    return {sizeof(long), 0};
  return {sizeof(int), sizeof(float)};
}

/// Takes the position of '[', and returns that of its ']'.
const char *skipSet(const char *at) {
  consume(++at, "^");
  consume(at, "]");
  at = std::strchr(at, ']');
  if (at == nullptr)
    stop(unknownFormat);
  return at;
}

} // namespace

ScanCall::ScanCall(const char *format, std::va_list arguments) {
  readString(format);
  for (const char *at = std::strchr(format, '%'); at != nullptr; at = std::strchr(at, '%'))
    at = parseConversion(at + 1, arguments);
}

const char *ScanCall::parseConversion(const char *at, std::va_list arguments) {
  if (consume(at, "%"))
    return at;
  const bool discarded = consume(at, "*");
  std::size_t width = 0;
  for (; *at >= '0' && *at <= '9' && width < 100'000'000; ++at)
    width = width * 10 + (*at - '0');
  const char *modifier = at;
  const Sizes sizes = parseLength(at);
  const bool plain = at == modifier;

  Target target{};
  // Before C99, "%as" allocated a string. Without that form, the two dialects are one.
  const bool mayAllocate = *at == 'a' && isOneOf(at[1], "sS[");
  if (isOneOf(*at, "diouxX")) {
    target.size = sizes.integer;
  } else if (isOneOf(*at, "aAeEfFgG") && sizes.real != 0 && !mayAllocate) {
    target.size = sizes.real;
  } else if (*at == 'p' && plain) {
    target.size = sizeof(void *);
  } else if (*at == 'n' && sizes.integer >= sizeof(int)) {
    target.type = Type::ByteCount;
    target.size = sizes.integer;
  } else if (*at == 'c' && plain && (width <= 1 || discarded)) {
    target.size = 1;
  } else if (isOneOf(*at, "s[") && plain) {
    target.type = Type::String;
    target.size = width != 0 ? width + 1 : unlimited;
    at = *at == '[' ? skipSet(at) : at;
  } else {
    stop(unknownFormat);
  }
  if (!discarded) {
    target.place = takeArgument<void *>(arguments);
    targets.append(target);
  }
  return at + 1;
}

void ScanCall::prepare(std::va_list list, std::size_t inputSize) {
  std::size_t units = 0;
  for (Target &target : targets) {
    target.scratchOffset = units;
    target.scratchSize =
        target.type == Type::String ? std::min(target.size, inputSize + 1) : target.size;
    units += target.scratchSize / sizeof(long double) + 1;
  }
  scratch.resize(units);
  std::memset(scratch.begin(), blank, units * sizeof(long double));
  slots.resize(0);
  for (const Target &target : targets)
    slots.append(std::bit_cast<ArgumentSlot>(&scratch[target.scratchOffset]));
  startArguments(list, slots.begin());
}

void ScanCall::storeResults(int result, const char *text, std::size_t textSize) {
  int position = 0;
  for (const Target &target : targets) {
    const auto *bytes = reinterpret_cast<const char *>(&scratch[target.scratchOffset]);
    std::size_t size = target.scratchSize;
    if (target.type == Type::ByteCount) {
      if (bytes[size - 1] == blank)
        return;
    } else if (position++ >= result) {
      return;
    }
    while (target.type == Type::String && bytes[size - 1] == blank)
      --size;
    stopOnOverlap(target.place, size, text, textSize);
    storeBytes(target.place, bytes, size);
  }
}

} // namespace parloom::speculate::models
