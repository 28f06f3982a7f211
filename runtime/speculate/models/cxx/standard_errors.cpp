// The classes of <stdexcept>, and the functions through which the containers throw them.
#include "runtime/speculate/models/argument_list.h"
#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/cxx/exceptions.h"
#include "runtime/speculate/models/cxx/library.h"
#include "runtime/speculate/models/cxx/tracked_string.h"

#include <clocale>
#include <cxxabi.h>
#include <langinfo.h>

namespace parloom::speculate::models {

/// Copies of an exception share its message, which follows a header with a count of its owners.
struct StandardError {
  const void *table;
  char *message;
};

LIBRARY(void, _ZNSt13runtime_errorC2ERKS_, StandardError &, const StandardError &);
LIBRARY(void, _ZNSt11logic_errorC2ERKS_, StandardError &, const StandardError &);
LIBRARY(void, _ZNSt13runtime_errorD2Ev, StandardError &);
LIBRARY(void, _ZNKSt13runtime_error4whatEv);
LIBRARY(void, _ZNKSt11logic_error4whatEv);
LIBRARY(void, _ZNSt9exceptionD2Ev, void *);

namespace {

void declareOwnerCount(const StandardError &error) {
  constexpr std::size_t countOffset = 8;
  requireLibraryAllocator();
  int &count = *reinterpret_cast<int *>(load(error.message) - countOffset);
  load(count);
  written(&count);
}

StandardError &newError(StandardError &error) {
  requireLibraryAllocator();
  return *written(&error);
}

/// The classes differ only in their tables, which no longer matter.
void destroy(StandardError &error) {
  declareOwnerCount(error);
  written(&error.table);
  library__ZNSt13runtime_errorD2Ev(error);
}

const char *what(const StandardError &error) { return load(error.message); }

/// The library translates these messages.
const char *thrownMessage(const char *message) {
  prepareToThrow();
  requireLibraryAllocator();
  if (std::strcmp(nl_langinfo(_NL_LOCALE_NAME(LC_MESSAGES)), "C") != 0)
    stop("throws an exception whose message may be translated");
  readString(message);
  return message;
}

} // namespace

#define FROM_TEXT(symbol)                                                                          \
  LIBRARY(void, symbol, StandardError &, const char *);                                            \
  MODEL(void, symbol, StandardError &error, const char *text) {                                    \
    readString(text);                                                                              \
    library_##symbol(newError(error), text);                                                       \
  }
#define FROM_STRING(symbol)                                                                        \
  LIBRARY(void, symbol, StandardError &, const TrackedString &);                                   \
  MODEL(void, symbol, StandardError &error, const TrackedString &text) {                           \
    noteRead(text.data(), text.size());                                                            \
    library_##symbol(newError(error), text);                                                       \
  }
#define DESTRUCTOR(symbol)                                                                         \
  LIBRARY(void, symbol, StandardError &);                                                          \
  MODEL(void, symbol, StandardError &error) { destroy(error); }
#define ERROR_CLASS(name)                                                                          \
  FROM_TEXT(_ZNSt##name##C1EPKc)                                                                   \
  FROM_TEXT(_ZNSt##name##C2EPKc)                                                                   \
  FROM_STRING(_ZNSt##name##C1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)              \
  FROM_STRING(_ZNSt##name##C2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)              \
  DESTRUCTOR(_ZNSt##name##D1Ev)                                                                    \
  DESTRUCTOR(_ZNSt##name##D2Ev)
#include "runtime/speculate/models/cxx/standard_errors.def"
#undef ERROR_CLASS

MODEL(void, _ZNSt13runtime_errorC2ERKS_, StandardError &error, const StandardError &other) {
  declareOwnerCount(other);
  library__ZNSt13runtime_errorC2ERKS_(newError(error), other);
}
MODEL_ALIAS(_ZNSt13runtime_errorC1ERKS_, _ZNSt13runtime_errorC2ERKS_);

MODEL(void, _ZNSt11logic_errorC2ERKS_, StandardError &error, const StandardError &other) {
  declareOwnerCount(other);
  library__ZNSt11logic_errorC2ERKS_(newError(error), other);
}
MODEL_ALIAS(_ZNSt11logic_errorC1ERKS_, _ZNSt11logic_errorC2ERKS_);

MODEL(const char *, _ZNKSt13runtime_error4whatEv, const StandardError &error) {
  return what(error);
}
MODEL_ALIAS(_ZNKSt11logic_error4whatEv, _ZNKSt13runtime_error4whatEv);

MODEL(void, _ZNSt9exceptionD2Ev, void * /*exception*/) {}
MODEL_ALIAS(_ZNSt9exceptionD1Ev, _ZNSt9exceptionD2Ev);

MODEL(void, _ZSt19__throw_logic_errorPKc, const char *message) {
  std::__throw_logic_error(thrownMessage(message));
}
MODEL(void, _ZSt20__throw_length_errorPKc, const char *message) {
  std::__throw_length_error(thrownMessage(message));
}
MODEL(void, _ZSt20__throw_out_of_rangePKc, const char *message) {
  std::__throw_out_of_range(thrownMessage(message));
}
MODEL(void, _ZSt24__throw_invalid_argumentPKc, const char *message) {
  std::__throw_invalid_argument(thrownMessage(message));
}

/// The library's formats know only %s and %zu.
MODEL(void, _ZSt24__throw_out_of_range_fmtPKcz, const char *format, ...) {
  thrownMessage(format);
  constexpr int mostValues = 4;
  std::size_t values[mostValues] = {};
  int count = 0;
  std::va_list arguments;
  va_start(arguments, format);
  for (const char *at = format; (at = std::strchr(at, '%')) != nullptr; at += 2) {
    if (count == mostValues || (at[1] != 's' && at[1] != 'z'))
      stop("throws an exception with an unknown format");
    values[count] = va_arg(arguments, std::size_t);
    if (at[1] == 's')
      readString(reinterpret_cast<const char *>(values[count]));
    ++count;
  }
  va_end(arguments);
  std::__throw_out_of_range_fmt(format, values[0], values[1], values[2], values[3]);
}

MODEL(void, __cxa_bad_cast) {
  prepareToThrow();
  __cxxabiv1::__cxa_bad_cast();
}

namespace {

template <class Function> void *codeOf(Function *function) {
  return reinterpret_cast<void *>(function);
}

/// A program reaches these through a table of virtual functions, or hands them to __cxa_throw.
void *modelOfPointer(const void *function) {
  if (function == codeOf(library__ZNKSt13runtime_error4whatEv) ||
      function == codeOf(library__ZNKSt11logic_error4whatEv))
    return codeOf(what);
#define ERROR_CLASS(name)                                                                          \
  if (function == codeOf(library__ZNSt##name##D1Ev))                                               \
    return codeOf(destroy);
#include "runtime/speculate/models/cxx/standard_errors.def"
#undef ERROR_CLASS
  if (function == codeOf(library__ZNSt9exceptionD2Ev))
    return codeOf(modelOf_ZNSt9exceptionD2Ev);
  return nullptr;
}

ModelHooks hooks{.modelOfPointer = modelOfPointer};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace
} // namespace parloom::speculate::models
