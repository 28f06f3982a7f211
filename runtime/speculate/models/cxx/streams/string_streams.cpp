// The construction and destruction of string streams.
#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/cxx/library.h"
#include "runtime/speculate/models/cxx/streams/classic_locale.h"
#include "runtime/speculate/models/cxx/streams/stream_state.h"
#include "runtime/speculate/models/cxx/tracked_string.h"

#include <sstream>

namespace parloom::speculate::models {
namespace {

template <class Stream> Stream *newStream(Stream *stream) {
  requireClassicGlobal();
  requireLibraryAllocator();
  return written(stream);
}

void destroyBuffer(std::stringbuf &buffer) {
  requireClassic(buffer._M_buf_locale);
  reinterpret_cast<TrackedString &>(buffer._M_string).dispose();
}

} // namespace

#define BY_DEFAULT(Stream, symbol)                                                                 \
  LIBRARY(void, symbol, std::Stream *);                                                            \
  MODEL(void, symbol, std::Stream *stream) { library_##symbol(newStream(stream)); }
#define FROM_MODE(Stream, symbol)                                                                  \
  LIBRARY(void, symbol, std::Stream *, std::ios::openmode);                                        \
  MODEL(void, symbol, std::Stream *stream, std::ios::openmode use) {                               \
    library_##symbol(newStream(stream), use);                                                      \
  }
#define FROM_STRING(Stream, symbol)                                                                \
  LIBRARY(void, symbol, std::Stream *, const TrackedString &, std::ios::openmode);                 \
  MODEL(void, symbol, std::Stream *stream, const TrackedString &text, std::ios::openmode use) {    \
    noteRead(text.data(), text.size());                                                            \
    library_##symbol(newStream(stream), text, use);                                                \
  }
#define FROM_MOVED_STRING(Stream, symbol)                                                          \
  LIBRARY(void, symbol, std::Stream *, TrackedString &, std::ios::openmode);                       \
  MODEL(void, symbol, std::Stream *stream, TrackedString &text, std::ios::openmode use) {          \
    TrackedString taken;                                                                           \
    taken.constructByMoving(text);                                                                 \
    library_##symbol(newStream(stream), taken, use);                                               \
  }
/// The second destructor leaves the virtual base to its caller.
#define STRING_STREAM(Stream, prefix)                                                              \
  BY_DEFAULT(Stream, prefix##C1Ev)                                                                 \
  FROM_MODE(Stream, prefix##C1ESt13_Ios_Openmode)                                                  \
  FROM_STRING(Stream, prefix##C1ERKNS_12basic_stringIcS2_S3_EESt13_Ios_Openmode)                   \
  FROM_MOVED_STRING(Stream, prefix##C1EONS_12basic_stringIcS2_S3_EESt13_Ios_Openmode)              \
  MODEL(void, prefix##D1Ev, std::Stream &stream) {                                                 \
    destroyBuffer(stream._M_stringbuf);                                                            \
    destroyState(stateOf(stream));                                                                 \
  }                                                                                                \
  MODEL(void, prefix##D2Ev, std::Stream &stream) { destroyBuffer(stream._M_stringbuf); }

STRING_STREAM(istringstream, _ZNSt7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEE)
STRING_STREAM(ostringstream, _ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE)
STRING_STREAM(stringstream, _ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE)

} // namespace parloom::speculate::models
