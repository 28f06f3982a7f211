// The functions of std::ostream. The library formats the text, in the pieces that it always does.
#include "runtime/speculate/models/cxx/streams/output.h"

#include "runtime/speculate/models/cxx/streams/input_buffer.h"
#include "runtime/speculate/models/cxx/streams/late_output.h"
#include "runtime/speculate/models/cxx/streams/stream_state.h"
#include "runtime/speculate/models/cxx/streams/string_buffer.h"
#include "runtime/speculate/models/cxx/tracked_string.h"

namespace parloom::speculate::models {
namespace {

class Relay final : public std::streambuf {
public:
  explicit Relay(const std::ios &state) : state(state) {}

private:
  [[nodiscard]] long pass(BufferCall call, std::string_view text) const {
    std::streambuf &buffer = *state._M_streambuf;
    if (kindOf(buffer) != BufferKind::String)
      return callLater(buffer, call, text);
    if (call == BufferCall::Flush)
      return 0;
    const long count = putInString(static_cast<std::stringbuf &>(buffer), text);
    return call == BufferCall::PutText || count == 1 ? count : EOF;
  }

  std::streamsize xsputn(const char *text, std::streamsize size) override {
    return pass(BufferCall::PutText, {text, static_cast<std::size_t>(size)});
  }
  int overflow(int character) override {
    const auto byte = static_cast<char>(character);
    return pass(BufferCall::PutCharacter, {&byte, 1}) == EOF ? EOF : character;
  }
  int sync() override { return static_cast<int>(pass(BufferCall::Flush, {})); }

  const std::ios &state;
};

template <class Call> std::ostream &onMirror(std::ostream &stream, Call call) {
  std::ios &state = stateOf(stream);
  Relay relay(state);
  Mirror mirror(state, relay);
  call(Mirror::stream());
  mirror.finish();
  return stream;
}

template <class Value> std::ostream &insert(std::ostream &stream, Value value) {
  return onMirror(stream, [=](std::ostream &out) { out << value; });
}

std::ostream &insertText(std::ostream &stream, const char *text, std::size_t size) {
  noteRead(text, size);
  return insert(stream, std::string_view(text, size));
}

/// Returns whether there was anything to copy.
bool copyAll(InputBuffer from, std::stringbuf &to) {
  for (bool copied = false;; copied = true) {
    const std::string_view piece = from.window();
    if (piece.empty())
      return copied;
    noteRead(piece.data(), piece.size());
    if (putInString(to, piece) != std::ssize(piece))
      stop("writes to a string stream that is not open for that");
    from.advance(piece.size());
  }
}

} // namespace

std::ostream &flushStream(std::ostream &stream) {
  return onMirror(stream, [](std::ostream &out) { out.flush(); });
}

MODEL(std::ostream &, _ZNSo5flushEv, std::ostream &stream) { return flushStream(stream); }
MODEL_ALIAS(_ZSt5flushIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_, _ZNSo5flushEv);

MODEL(std::ostream &, _ZNSo3putEc, std::ostream &stream, char character) {
  return onMirror(stream, [=](std::ostream &out) { out.put(character); });
}

MODEL(std::ostream &, _ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_,
      std::ostream &stream) {
  return flushStream(modelOf_ZNSo3putEc(stream, '\n'));
}

MODEL(std::ostream &, _ZNSo5writeEPKcl, std::ostream &stream, const char *text, long size) {
  noteRead(text, size);
  return onMirror(stream, [=](std::ostream &out) { out.write(text, size); });
}

MODEL(std::ostream &, _ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l,
      std::ostream &stream, const char *text, long size) {
  return insertText(stream, text, size);
}

MODEL(std::ostream &, _ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc, std::ostream &stream,
      const char *text) {
  return insertText(stream, text, readString(text));
}

MODEL(
    std::ostream &,
    _ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE,
    std::ostream &stream, const TrackedString &text) {
  return insertText(stream, text.data(), text.size());
}

/// `text << file.rdbuf()`, the usual way to read a whole file.
MODEL(std::ostream &, _ZNSolsEPSt15basic_streambufIcSt11char_traitsIcEE, std::ostream &stream,
      std::streambuf *source) {
  std::streambuf *target = load(stateOf(stream)._M_streambuf);
  if (source == nullptr || target == nullptr || source == target ||
      kindOf(*target) != BufferKind::String)
    stop("copies a stream buffer to something other than a string stream");
  return onMirror(stream, [&](std::ostream &out) {
    if (const std::ostream::sentry ready(out); !ready)
      return;
    try {
      if (!copyAll(InputBuffer(*source), static_cast<std::stringbuf &>(*target)))
        out.setstate(std::ios::failbit);
    } catch (...) {
      out.setstate(std::ios::failbit);
    }
  });
}

#define INSERTER(symbol, Value)                                                                    \
  MODEL(std::ostream &, symbol, std::ostream &stream, Value value) { return insert(stream, value); }
INSERTER(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c, char)
INSERTER(_ZNSolsEs, short)
INSERTER(_ZNSolsEi, int)
INSERTER(_ZNSo9_M_insertIbEERSoT_, bool)
INSERTER(_ZNSo9_M_insertIlEERSoT_, long)
INSERTER(_ZNSo9_M_insertImEERSoT_, unsigned long)
INSERTER(_ZNSo9_M_insertIxEERSoT_, long long)
INSERTER(_ZNSo9_M_insertIyEERSoT_, unsigned long long)
INSERTER(_ZNSo9_M_insertIdEERSoT_, double)
INSERTER(_ZNSo9_M_insertIeEERSoT_, long double)
INSERTER(_ZNSo9_M_insertIPKvEERSoT_, const void *)

} // namespace parloom::speculate::models
