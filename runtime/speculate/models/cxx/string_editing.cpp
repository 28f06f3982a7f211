// The members of std::string that change it, and that optimized code may leave to the library.
#include "runtime/speculate/models/cxx/tracked_string.h"

namespace parloom::speculate::models {
namespace {

using Size = std::size_t;
using String = TrackedString;

std::string_view viewOf(const char *text) { return {text, readString(text)}; }

String &replaced(String &string, Size position, Size limit, std::string_view text) {
  string.replace(position, string.part(position, limit).size(), text);
  return string;
}

String &appended(String &string, std::string_view text) {
  string.append(text);
  return string;
}

String &filled(String &string, Size position, Size removed, Size count, char fill) {
  fillBytes(string.makeGap(position, removed, count), fill, count);
  return string;
}

} // namespace

// What the inline members are built on.

STRING_MODEL(char *, 9_M_createERmm, String & /*string*/, Size &capacity, Size oldCapacity) {
  Size wanted = load(capacity);
  char *block = String::allocate(wanted, oldCapacity);
  store(capacity, wanted);
  return block;
}

STRING_MODEL(void, 12_M_constructEmc, String &string, Size count, char fill) {
  fillBytes(string.construct(count), fill, count);
}

STRING_MODEL(void, 10_M_disposeEv, String &string) { string.dispose(); }

STRING_MODEL(void, 9_M_assignERKS4_, String &string, const String &other) {
  if (&string != &other)
    string.assign(other.view());
}

STRING_MODEL(String &, 9_M_appendEPKcm, String &string, const char *text, Size size) {
  return appended(string, {text, size});
}

STRING_MODEL(String &, 10_M_replaceEmmPKcm, String &string, Size position, Size removed,
             const char *text, Size size) {
  return replaced(string, position, removed, {text, size});
}

STRING_MODEL(String &, 14_M_replace_auxEmmmc, String &string, Size position, Size removed,
             Size count, char fill) {
  return filled(string, position, removed, count, fill);
}

STRING_MODEL(void, 9_M_mutateEmmPKcm, String &string, Size position, Size removed, const char *text,
             Size size) {
  string.relocate(position, removed, text, size);
}

STRING_MODEL(void, 8_M_eraseEmm, String &string, Size position, Size removed) {
  string.makeGap(position, removed, 0);
}

// Construction and destruction. Clang names either of a constructor's two symbols.

STRING_MODEL(void, C1ERKS4_, String &string, const String &other) {
  string.constructFrom(other.view());
}
STRING_MODEL(void, C2ERKS4_, String &string, const String &other) {
  string.constructFrom(other.view());
}
STRING_MODEL(void, C1EOS4_, String &string, String &other) { string.constructByMoving(other); }
STRING_MODEL(void, C2EOS4_, String &string, String &other) { string.constructByMoving(other); }
STRING_MODEL(void, C1ERKS4_mm, String &string, const String &other, Size position, Size limit) {
  string.constructFrom(other.part(position, limit));
}
STRING_MODEL(void, C2ERKS4_mm, String &string, const String &other, Size position, Size limit) {
  string.constructFrom(other.part(position, limit));
}
STRING_MODEL(void, D1Ev, String &string) { string.dispose(); }
STRING_MODEL(void, D2Ev, String &string) { string.dispose(); }

// The public members.

STRING_MODEL(void, 7reserveEm, String &string, Size wanted) { string.reserve(wanted); }
STRING_MODEL(void, 7reserveEv, String &string) { string.shrink(); }
STRING_MODEL(void, 4swapERS4_, String &string, String &other) { string.swap(other); }

STRING_MODEL(void, 6resizeEmc, String &string, Size size, char fill) {
  if (const Size old = string.size(); size > old)
    filled(string, old, 0, size - old, fill);
  else
    string.setSize(size);
}

STRING_MODEL(String &, aSEOS4_, String &string, String &other) {
  string.assignByMoving(other);
  return string;
}

STRING_MODEL(String &, aSEPKc, String &string, const char *text) {
  return replaced(string, 0, unlimited, viewOf(text));
}
STRING_MODEL(String &, 6assignEPKc, String &string, const char *text) {
  return replaced(string, 0, unlimited, viewOf(text));
}

STRING_MODEL(void, 9push_backEc, String &string, char last) {
  filled(string, string.size(), 0, 1, last);
}
STRING_MODEL(String &, pLEc, String &string, char last) {
  return filled(string, string.size(), 0, 1, last);
}
STRING_MODEL(String &, pLEPKc, String &string, const char *text) {
  return appended(string, viewOf(text));
}
STRING_MODEL(String &, pLERKS4_, String &string, const String &other) {
  return appended(string, other.view());
}
STRING_MODEL(String &, 6appendEPKc, String &string, const char *text) {
  return appended(string, viewOf(text));
}
STRING_MODEL(String &, 6appendEPKcm, String &string, const char *text, Size size) {
  return appended(string, {text, size});
}
STRING_MODEL(String &, 6appendERKS4_, String &string, const String &other) {
  return appended(string, other.view());
}
STRING_MODEL(String &, 6appendERKS4_mm, String &string, const String &other, Size position,
             Size limit) {
  return appended(string, other.part(position, limit));
}

STRING_MODEL(String &, 6insertEmPKc, String &string, Size position, const char *text) {
  return replaced(string, position, 0, viewOf(text));
}
STRING_MODEL(String &, 6insertEmRKS4_, String &string, Size position, const String &other) {
  return replaced(string, position, 0, other.view());
}
STRING_MODEL(String &, 7replaceEmmPKcm, String &string, Size position, Size limit, const char *text,
             Size size) {
  return replaced(string, position, limit, {text, size});
}
STRING_MODEL(String &, 6insertEmmc, String &string, Size position, Size count, char fill) {
  return filled(string, position, string.part(position, 0).size(), count, fill);
}
STRING_MODEL(String &, 7replaceEmmRKS4_, String &string, Size position, Size limit,
             const String &other) {
  return replaced(string, position, limit, other.view());
}
STRING_MODEL(String &, 7replaceEmmRKS4_mm, String &string, Size position, Size limit,
             const String &other, Size otherPosition, Size otherLimit) {
  return replaced(string, position, limit, other.part(otherPosition, otherLimit));
}
STRING_MODEL(String &, 5eraseEmm, String &string, Size position, Size limit) {
  return replaced(string, position, limit, "");
}

} // namespace parloom::speculate::models
