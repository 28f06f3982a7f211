// strtol, strtod and their relatives. Each reads a little past the number that it accepts.
#include "runtime/speculate/models/footprint.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <langinfo.h>

namespace parloom::speculate::models {
namespace {

/// Where the parser got to: the number's end, or without a number, the end of spaces and sign.
const char *firstRejected(const char *text, const char *end) {
  while (std::isspace(static_cast<unsigned char>(*text)) != 0)
    ++text;
  if (*text == '+' || *text == '-')
    ++text;
  return std::max(text, end);
}

template <class Integer>
Integer parseInteger(Integer (*parse)(const char *, char **, int), const char *text, char **end,
                     int base) {
  char *parsedEnd = nullptr;
  const Integer value = parse(text, &parsedEnd, base);
  if (parsedEnd == nullptr)
    stop("parses a number in an invalid base");
  const char *last = firstRejected(text, parsedEnd);
  if (*last == 'x' || *last == 'X') // The next byte decided that this is no prefix.
    ++last;
  noteRead(text, last - text + 1);
  if (end != nullptr)
    store(*end, parsedEnd);
  return value;
}

template <class Real>
Real parseReal(Real (*parse)(const char *, char **), const char *text, char **end) {
  char *parsedEnd = nullptr;
  const Real value = parse(text, &parsedEnd);
  // These bytes may begin an exponent, a prefix or a word that then comes to nothing.
  const char *last = firstRejected(text, parsedEnd);
  const char *const limit = last + sizeof "infinity";
  while (last < limit && *last != '\0' && std::strchr(".+-eEpPxXiInNfFtTyYaA", *last) != nullptr)
    ++last;
  if (*last == '(' || std::strcmp(nl_langinfo(RADIXCHAR), ".") != 0)
    readString(text);
  else
    noteRead(text, last - text + 1);
  if (end != nullptr)
    store(*end, parsedEnd);
  return value;
}

} // namespace

MODEL(long, strtol, const char *text, char **end, int base) {
  return parseInteger(std::strtol, text, end, base);
}
MODEL_ALIAS(strtoll, strtol);
MODEL_ALIAS(strtoimax, strtol);

MODEL(unsigned long, strtoul, const char *text, char **end, int base) {
  return parseInteger(std::strtoul, text, end, base);
}
MODEL_ALIAS(strtoull, strtoul);
MODEL_ALIAS(strtoumax, strtoul);

MODEL(long, atol, const char *text) { return modelOfstrtol(text, nullptr, 10); }
MODEL_ALIAS(atoll, atol);
MODEL(int, atoi, const char *text) { return static_cast<int>(modelOfatol(text)); }

MODEL(float, strtof, const char *text, char **end) { return parseReal(std::strtof, text, end); }
MODEL(double, strtod, const char *text, char **end) { return parseReal(std::strtod, text, end); }
MODEL(long double, strtold, const char *text, char **end) {
  return parseReal(std::strtold, text, end);
}
MODEL(double, atof, const char *text) { return modelOfstrtod(text, nullptr); }

} // namespace parloom::speculate::models
