// The functions of std::istream that read numbers and characters, or move in the input.
#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/cxx/streams/input_call.h"
#include "runtime/speculate/models/small_vector.h"

namespace parloom::speculate::models {
namespace {

using std::istream;

/// The library stores a number whenever its sentry succeeds, but a character only if there is one.
template <class Value> istream &extract(istream &stream, Value &target) {
  requireLibraryAllocator();
  return onMirror(stream, [&](istream &in, InputRelay &) {
    Value value{};
    if (istream::sentry(in) && !(in >> value).bad() && !(std::is_same_v<Value, char> && in.fail()))
      store(target, value);
  });
}

/// Some calls do this before their sentry, which then flushes the tied stream after all.
void forgetEnd(istream &stream) {
  std::ios &state = stateOf(stream);
  if (const std::ios::iostate bits = load(state._M_streambuf_state); (bits & std::ios::eofbit) != 0)
    setErrorBits(state, bits & ~std::ios::eofbit);
}

/// Runs `call` on scratch. It returns how many bytes it stored.
template <class Call> void intoArray(char *to, std::streamsize room, Call call) {
  if (room <= 0)
    stop("reads a line into no room");
  SmallVector<char, 1024> scratch;
  scratch.resize(room);
  const std::size_t size = call(scratch.begin());
  storeBytes(to, scratch.begin(), size);
}

} // namespace

#define EXTRACTOR(symbol, Value)                                                                   \
  MODEL(istream &, symbol, istream &stream, std::add_lvalue_reference_t<Value> target) {           \
    return extract(stream, target);                                                                \
  }
EXTRACTOR(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, char)
EXTRACTOR(_ZNSirsERs, short)
EXTRACTOR(_ZNSirsERi, int)
EXTRACTOR(_ZNSi10_M_extractIbEERSiRT_, bool)
EXTRACTOR(_ZNSi10_M_extractItEERSiRT_, unsigned short)
EXTRACTOR(_ZNSi10_M_extractIjEERSiRT_, unsigned)
EXTRACTOR(_ZNSi10_M_extractIlEERSiRT_, long)
EXTRACTOR(_ZNSi10_M_extractImEERSiRT_, unsigned long)
EXTRACTOR(_ZNSi10_M_extractIxEERSiRT_, long long)
EXTRACTOR(_ZNSi10_M_extractIyEERSiRT_, unsigned long long)
EXTRACTOR(_ZNSi10_M_extractIfEERSiRT_, float)
EXTRACTOR(_ZNSi10_M_extractIdEERSiRT_, double)
EXTRACTOR(_ZNSi10_M_extractIeEERSiRT_, long double)

MODEL(istream &, _ZSt2wsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_, istream &stream) {
  return onMirror(stream, [](istream &in, InputRelay &) { std::ws(in); });
}

MODEL(int, _ZNSi3getEv, istream &stream) {
  int character = EOF;
  counting(stream, [&](istream &in) { character = in.get(); });
  return character;
}

MODEL(istream &, _ZNSi3getERc, istream &stream, char &target) {
  if (const int character = modelOf_ZNSi3getEv(stream); character != EOF)
    store(target, static_cast<char>(character));
  return stream;
}

MODEL(int, _ZNSi4peekEv, istream &stream) {
  int character = EOF;
  counting(stream, [&](istream &in) { character = in.peek(); });
  return character;
}

MODEL(istream &, _ZNSi6ignoreEv, istream &stream) {
  return counting(stream, [](istream &in) { in.ignore(); });
}
MODEL(istream &, _ZNSi6ignoreEl, istream &stream, long limit) {
  return counting(stream, [=](istream &in) { in.ignore(limit); });
}
MODEL(istream &, _ZNSi6ignoreEli, istream &stream, long limit, int delimiter) {
  return counting(stream, [=](istream &in) { in.ignore(limit, delimiter); });
}

/// The relay stores the bytes.
MODEL(istream &, _ZNSi4readEPcl, istream &stream, char *to, long wanted) {
  return counting(stream, [=](istream &in) { in.read(to, wanted); });
}

MODEL(istream &, _ZNSi7getlineEPclc, istream &stream, char *to, long room, char delimiter) {
  return counting(stream, [=](istream &in) {
    intoArray(to, room, [&](char *scratch) {
      // The count includes the delimiter if there was one, and the terminator takes its place.
      const bool foundDelimiter = in.getline(scratch, room, delimiter).good();
      return in.gcount() + (foundDelimiter ? 0 : 1);
    });
  });
}

MODEL(istream &, _ZNSi3getEPclc, istream &stream, char *to, long room, char delimiter) {
  return counting(stream, [=](istream &in) {
    intoArray(to, room,
              [&](char *scratch) { return in.get(scratch, room, delimiter).gcount() + 1; });
  });
}

/// operator>> into an array of characters.
MODEL(void, _ZSt17__istream_extractRSiPcl, istream &stream, char *to, long room) {
  // The caller may not know the array's size, so the word goes straight there.
  onMirror(stream, [=](istream &in, InputRelay &) {
    if (!istream::sentry(in))
      return;
    const long limit = (in.width() > 0 ? std::min(in.width(), room) : room) - 1;
    long size = 0;
    for (int next = in.peek(); size < limit && next != EOF && !isSpace(next); next = in.peek())
      store(to[size++], static_cast<char>(in.get()));
    store(to[size], '\0');
    if (size == limit)
      in.clear(in.rdstate() & ~std::ios::eofbit);
    if (size == 0)
      in.setstate(std::ios::failbit);
    in.width(0);
  });
}

MODEL(istream &, _ZNSi5ungetEv, istream &stream) {
  forgetEnd(stream);
  return counting(stream, [](istream &in) { in.unget(); });
}

MODEL(istream &, _ZNSi7putbackEc, istream &stream, char character) {
  forgetEnd(stream);
  return counting(stream, [=](istream &in) { in.putback(character); });
}

MODEL(std::streampos, _ZNSi5tellgEv, istream &stream) {
  std::streampos place;
  onMirror(stream, [&](istream &in, InputRelay &) { place = in.tellg(); });
  return place;
}

MODEL(istream &, _ZNSi5seekgElSt12_Ios_Seekdir, istream &stream, long distance,
      std::ios::seekdir origin) {
  forgetEnd(stream);
  return onMirror(stream, [=](istream &in, InputRelay &) { in.seekg(distance, origin); });
}

MODEL(istream &, _ZNSi5seekgESt4fposI11__mbstate_tE, istream &stream, std::streampos place) {
  forgetEnd(stream);
  return onMirror(stream, [=](istream &in, InputRelay &) { in.seekg(place); });
}

} // namespace parloom::speculate::models
