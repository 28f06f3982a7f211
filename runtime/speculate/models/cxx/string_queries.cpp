// The members of std::string that search, compare and copy it.
#include "runtime/speculate/models/cxx/tracked_string.h"

#include <algorithm>
#include <climits>

namespace parloom::speculate::models {
namespace {

using Size = std::size_t;
using String = const TrackedString;
using View = std::string_view;

View declared(const char *text, Size size) {
  noteRead(text, size);
  return {text, size};
}

void readBetween(View text, Size begin, Size end) {
  end = std::min(end, text.size());
  if (begin < end)
    noteRead(text.data() + begin, end - begin);
}

/// Declares what a search examined on its way from `start` to a match of `width` characters.
Size foundAfter(String &string, Size start, Size match, Size width = 1) {
  readBetween(string.view(), start, match == View::npos ? match : match + width);
  return match;
}

Size foundBefore(String &string, Size start, Size match, Size width = 1) {
  const View text = string.view();
  readBetween(text, match == View::npos ? 0 : match, std::min(start, text.size()) + width);
  return match;
}

int compare(View left, View right) {
  if (const int order =
          compareBytes(left.data(), right.data(), std::min(left.size(), right.size())))
    return order;
  const auto longer = static_cast<long>(left.size() - right.size());
  return static_cast<int>(std::clamp<long>(longer, INT_MIN, INT_MAX));
}

} // namespace

CONST_STRING_MODEL(Size, 4findEPKcmm, String &string, const char *text, Size start, Size size) {
  return foundAfter(string, start, string.view().find(declared(text, size), start), size);
}
CONST_STRING_MODEL(Size, 4findEcm, String &string, char wanted, Size start) {
  return foundAfter(string, start, string.view().find(wanted, start));
}
CONST_STRING_MODEL(Size, 5rfindEPKcmm, String &string, const char *text, Size start, Size size) {
  return foundBefore(string, start, string.view().rfind(declared(text, size), start), size);
}
CONST_STRING_MODEL(Size, 5rfindEcm, String &string, char wanted, Size start) {
  return foundBefore(string, start, string.view().rfind(wanted, start));
}

CONST_STRING_MODEL(Size, 13find_first_ofEPKcmm, String &string, const char *set, Size start,
                   Size size) {
  return foundAfter(string, start, string.view().find_first_of(declared(set, size), start));
}
CONST_STRING_MODEL(Size, 12find_last_ofEPKcmm, String &string, const char *set, Size start,
                   Size size) {
  return foundBefore(string, start, string.view().find_last_of(declared(set, size), start));
}
CONST_STRING_MODEL(Size, 17find_first_not_ofEPKcmm, String &string, const char *set, Size start,
                   Size size) {
  return foundAfter(string, start, string.view().find_first_not_of(declared(set, size), start));
}
CONST_STRING_MODEL(Size, 17find_first_not_ofEcm, String &string, char skipped, Size start) {
  return foundAfter(string, start, string.view().find_first_not_of(skipped, start));
}
CONST_STRING_MODEL(Size, 16find_last_not_ofEPKcmm, String &string, const char *set, Size start,
                   Size size) {
  return foundBefore(string, start, string.view().find_last_not_of(declared(set, size), start));
}
CONST_STRING_MODEL(Size, 16find_last_not_ofEcm, String &string, char skipped, Size start) {
  return foundBefore(string, start, string.view().find_last_not_of(skipped, start));
}

CONST_STRING_MODEL(int, 7compareERKS4_, String &string, String &other) {
  return compare(string.view(), other.view());
}
CONST_STRING_MODEL(int, 7compareEPKc, String &string, const char *text) {
  return compare(string.view(), {text, readString(text)});
}
CONST_STRING_MODEL(int, 7compareEmmRKS4_, String &string, Size position, Size limit,
                   String &other) {
  return compare(string.part(position, limit), other.view());
}
CONST_STRING_MODEL(int, 7compareEmmRKS4_mm, String &string, Size position, Size limit,
                   String &other, Size otherPosition, Size otherLimit) {
  return compare(string.part(position, limit), other.part(otherPosition, otherLimit));
}
CONST_STRING_MODEL(int, 7compareEmmPKc, String &string, Size position, Size limit,
                   const char *text) {
  return compare(string.part(position, limit), {text, readString(text)});
}
CONST_STRING_MODEL(int, 7compareEmmPKcm, String &string, Size position, Size limit,
                   const char *text, Size size) {
  return compare(string.part(position, limit), {text, size});
}

CONST_STRING_MODEL(Size, 4copyEPcmm, String &string, char *to, Size limit, Size position) {
  const View part = string.part(position, limit);
  stopOnOverlap(to, part.size(), part.data(), part.size());
  copyBytes(to, part.data(), part.size());
  return part.size();
}

/// A string is returned through a hidden first parameter.
CONST_STRING_MODEL(TrackedString &, 6substrEmm, TrackedString &result, String &string,
                   Size position, Size limit) {
  result.constructFrom(string.part(position, limit));
  return result;
}

} // namespace parloom::speculate::models
