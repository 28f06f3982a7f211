// One call of a function of std::istream, which runs on a mirror of the stream.
#pragma once

#include "runtime/speculate/models/cxx/streams/input_buffer.h"

namespace parloom::speculate::models {

inline bool isSpace(int character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

/// Shows the library a few bytes at a time of the real buffer's window.
class InputRelay final : public std::streambuf {
public:
  explicit InputRelay(const std::ios &state) : state(state) {}

  /// Consumes what the library has taken so far.
  void settle();
  /// For going round the relay.
  InputBuffer direct();

private:
  int underflow() override;
  int uflow() override;
  int pbackfail(int character) override;
  std::streamsize xsgetn(char *to, std::streamsize wanted) override;
  std::streampos seekoff(std::streamoff distance, std::ios::seekdir origin,
                         std::ios::openmode) override;
  std::streampos seekpos(std::streampos place, std::ios::openmode) override;

  const std::ios &state;
};

/// `call` takes the mirror and its relay.
template <class Call> std::istream &onMirror(std::istream &stream, Call call) {
  std::ios &state = stateOf(stream);
  InputRelay relay(state);
  Mirror mirror(state, relay);
  call(static_cast<std::istream &>(Mirror::stream()), relay);
  relay.settle();
  mirror.finish();
  return stream;
}

/// For the unformatted functions, which set gcount. `call` takes the mirror.
template <class Call> std::istream &counting(std::istream &stream, Call call) {
  return onMirror(stream, [&](std::istream &in, InputRelay &) {
    call(in);
    store(stream._M_gcount, in.gcount());
  });
}

} // namespace parloom::speculate::models
