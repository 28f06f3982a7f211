#include "runtime/speculate/models/print_call.h"

#include <bit>

namespace parloom::speculate::models {
namespace {

constexpr int none = -1;
constexpr std::size_t maxSlots = 3 * PrintCall::maxArguments;
constexpr const char *unknownFormat = "prints with a format that is not modelled";

int parseNumber(const char *&at) {
  int value = 0;
  for (; *at >= '0' && *at <= '9'; ++at) {
    if (value > 10'000'000)
      stop(unknownFormat);
    value = value * 10 + (*at - '0');
  }
  return value;
}

/// The index that "3$" names, if one is here.
int parsePosition(const char *&at) {
  const char *after = at;
  const int number = parseNumber(after);
  if (number == 0 || *after != '$')
    return none;
  at = after + 1;
  return number - 1;
}

/// The size of the integer that a length modifier asks for.
std::uint8_t parseLength(const char *&at) {
  if (*at == 'h' || *at == 'l') {
    const bool isShort = *at == 'h';
    const bool doubled = at[1] == at[0];
    at += doubled ? 2 : 1;
    return isShort ? 2 - static_cast<int>(doubled) : 8;
  }
  if (*at == '\0' || std::strchr("Lqjzt", *at) == nullptr)
    return 4;
  ++at;
  return 8;
}

} // namespace

struct PrintCall::Conversion {
  int stringArgument = none;
  int precision = none;
  int precisionArgument = none;
};

/// The slots follow, then the format, then each string after the number of its slot.
struct PrintCall::Packed {
  std::uint32_t slotCount;
  std::uint32_t stringCount;
};

PrintCall::PrintCall(const char *format, std::va_list arguments)
    : format(format), formatLength(readString(format)) {
  SmallVector<Conversion, 16> strings;
  for (const char *at = std::strchr(format, '%'); at != nullptr; at = std::strchr(at, '%')) {
    Conversion conversion;
    at = parseConversion(at + 1, conversion);
    if (conversion.stringArgument != none)
      strings.append(conversion);
  }
  fetchArguments(arguments);
  for (const Conversion &conversion : strings)
    readStringOf(conversion);
  formatText();
}

int PrintCall::claimArgument(int position, Type type) {
  const bool named = position != none;
  const std::size_t index = named ? position : argumentCount;
  if (index >= maxArguments || (argumentCount > 0 && named != positional))
    stop(unknownFormat);
  positional = named;
  for (; argumentCount <= index; ++argumentCount)
    arguments[argumentCount] = {};
  if (arguments[index].type != Type::Unused &&
      (arguments[index].type != type || type == Type::ByteCount))
    stop(unknownFormat);
  arguments[index].type = type;
  return static_cast<int>(index);
}

int PrintCall::parseStar(const char *&at) {
  return *at == '*' ? claimArgument(parsePosition(++at), Type::Integer) : none;
}

const char *PrintCall::parseConversion(const char *at, Conversion &conversion) {
  if (*at == '%')
    return at + 1;
  const int position = parsePosition(at);
  at += std::strspn(at, "-+ #0'");
  if (parseStar(at) == none)
    parseNumber(at);
  if (*at == '.') {
    conversion.precisionArgument = parseStar(++at);
    if (conversion.precisionArgument == none)
      conversion.precision = parseNumber(at);
  }
  const char *modifier = at;
  const std::uint8_t size = parseLength(at);
  const bool plain = at == modifier;
  const auto isOneOf = [&](const char *set) {
    return *at != 0 && std::strchr(set, *at) != nullptr;
  };

  if (isOneOf("diouxXp") || (*at == 'c' && plain))
    claimArgument(position, Type::Integer);
  else if (isOneOf("aAeEfFgG") && (plain || (*modifier == 'l' && at == modifier + 1)))
    claimArgument(position, Type::Double);
  else if (isOneOf("aAeEfFgG") && *modifier == 'L')
    claimArgument(position, Type::LongDouble);
  else if (*at == 's' && plain)
    conversion.stringArgument = claimArgument(position, Type::String);
  else if (*at == 'n')
    arguments[claimArgument(position, Type::ByteCount)].countSize = size;
  else if (*at == 'm' && position == none)
    usesErrno = true;
  else
    stop(unknownFormat);
  return at + 1;
}

void PrintCall::fetchArguments(std::va_list list) {
  for (Argument &argument : std::span(arguments, argumentCount)) {
    if (argument.type == Type::Unused)
      stop(unknownFormat);
    if (argument.type == Type::Double) {
      argument.slots[0] = std::bit_cast<ArgumentSlot>(takeArgument<double>(list));
    } else if (argument.type == Type::LongDouble) {
      const long double value = takeArgument<long double>(list);
      std::memcpy(argument.slots, &value, sizeof value);
    } else {
      argument.slots[0] = takeArgument<ArgumentSlot>(list);
    }
  }
}

void PrintCall::readStringOf(const Conversion &conversion) {
  Argument &argument = arguments[conversion.stringArgument];
  const auto *string = std::bit_cast<const char *>(argument.slots[0]);
  if (string == nullptr)
    return;
  const int precision = conversion.precisionArgument == none
                            ? conversion.precision
                            : static_cast<int>(arguments[conversion.precisionArgument].slots[0]);
  argument.length =
      std::max(argument.length, precision < 0 ? readString(string) : readString(string, precision));
}

std::size_t PrintCall::layOut(ArgumentSlot *slots, std::uint8_t *slotOf) const {
  std::size_t used = 0;
  for (std::size_t index = 0; index < argumentCount; ++index) {
    const bool wide = arguments[index].type == Type::LongDouble;
    if (wide && used % 2 != 0)
      slots[used++] = 0;
    slotOf[index] = used;
    slots[used++] = arguments[index].slots[0];
    if (wide)
      slots[used++] = arguments[index].slots[1];
  }
  return used;
}

void PrintCall::formatText() {
  alignas(16) ArgumentSlot slots[maxSlots];
  std::uint8_t slotOf[maxArguments];
  layOut(slots, slotOf);
  for (std::size_t index = 0; index < argumentCount; ++index)
    if (arguments[index].type == Type::ByteCount)
      slots[slotOf[index]] = std::bit_cast<ArgumentSlot>(&arguments[index].length);
  if (usesErrno)
    noteRead(&errno, sizeof errno);

  for (std::size_t room = 512;;) {
    formatted.resize(room);
    std::va_list list;
    startArguments(list, slots);
    const int length = std::vsnprintf(formatted.begin(), room, format, list);
    if (length < 0)
      stop(unknownFormat);
    const std::size_t needed = static_cast<std::size_t>(length) + 1;
    if (needed <= room) {
      formatted.resize(needed);
      return;
    }
    room = needed;
  }
}

bool PrintCall::reads(const void *address, std::size_t size) const {
  return overlap(address, size, format, formatLength + 1) ||
         std::any_of(arguments, arguments + argumentCount, [&](const Argument &argument) {
           return argument.type == Type::String &&
                  overlap(address, size, std::bit_cast<const void *>(argument.slots[0]),
                          argument.length + 1);
         });
}

bool PrintCall::countsBytes() const {
  return std::any_of(arguments, arguments + argumentCount,
                     [](const Argument &argument) { return argument.type == Type::ByteCount; });
}

void PrintCall::storeByteCounts() const {
  for (const Argument &argument : std::span(arguments, argumentCount)) {
    if (argument.type != Type::ByteCount)
      continue;
    auto *place = std::bit_cast<void *>(argument.slots[0]);
    if (reads(place, argument.countSize))
      stop("copies between overlapping blocks");
    storeBytes(place, &argument.length, argument.countSize);
  }
}

std::size_t PrintCall::packedSize() const {
  std::size_t size = sizeof(Packed) + formatLength + 1;
  for (const Argument &argument : std::span(arguments, argumentCount)) {
    size += sizeof(ArgumentSlot) * (argument.type == Type::LongDouble ? 3 : 1);
    if (argument.type == Type::String)
      size += argument.length + 2;
  }
  return size;
}

void PrintCall::pack(char *to) const {
  ArgumentSlot slots[maxSlots];
  std::uint8_t slotOf[maxArguments];
  Packed header{static_cast<std::uint32_t>(layOut(slots, slotOf)), 0};
  char *next = to + sizeof header + header.slotCount * sizeof(ArgumentSlot);
  next = static_cast<char *>(mempcpy(next, format, formatLength + 1));
  for (std::size_t index = 0; index < argumentCount; ++index) {
    const Argument &argument = arguments[index];
    if (argument.type != Type::String || argument.slots[0] == 0)
      continue;
    ++header.stringCount;
    *next++ = static_cast<char>(slotOf[index]);
    next = std::copy_n(std::bit_cast<const char *>(argument.slots[0]), argument.length, next);
    *next++ = '\0';
  }
  std::memcpy(mempcpy(to, &header, sizeof header), slots, header.slotCount * sizeof(ArgumentSlot));
}

int PrintCall::printPacked(std::FILE *stream, const char *packed) {
  Packed header{};
  std::memcpy(&header, packed, sizeof header);
  alignas(16) ArgumentSlot slots[maxSlots];
  const std::size_t slotBytes = header.slotCount * sizeof(ArgumentSlot);
  std::memcpy(slots, packed + sizeof header, slotBytes);
  const char *format = packed + sizeof header + slotBytes;
  const char *string = format;
  for (std::uint32_t index = 0; index < header.stringCount; ++index) {
    string += std::strlen(string) + 1;
    const auto slot = static_cast<std::uint8_t>(*string++);
    slots[slot] = std::bit_cast<ArgumentSlot>(string);
  }
  std::va_list list;
  startArguments(list, slots);
  return std::vfprintf(stream, format, list);
}

} // namespace parloom::speculate::models
