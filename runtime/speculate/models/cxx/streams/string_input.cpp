// Reading a line or a word into a std::string. The library appends a window at a time, and the
// string's capacity shows that, so these models do the same.
#include "runtime/speculate/models/cxx/streams/input_call.h"
#include "runtime/speculate/models/cxx/tracked_string.h"

#include <algorithm>

namespace parloom::speculate::models {
namespace {

void appendPiece(TrackedString &string, std::string_view piece, const InputBuffer &input) {
  if (!input.showsWindow())
    while (string.capacity() < string.size() + piece.size())
      string.reserve(string.capacity() + 1);
  string.append(piece);
}

/// Replaces the string by the input before the first delimiter, or by `limit` characters of that.
/// Returns false at the end of the input.
template <class IsDelimiter>
bool readUntil(InputBuffer input, TrackedString &string, std::size_t limit,
               IsDelimiter isDelimiter) {
  string.setSize(0);
  while (true) {
    const std::string_view window = input.window().substr(0, limit - string.size());
    if (window.empty())
      return string.size() == limit;
    const std::size_t size = std::ranges::find_if(window, isDelimiter) - window.begin();
    noteRead(window.data(), std::min(size + 1, window.size()));
    appendPiece(string, window.substr(0, size), input);
    input.advance(size);
    if (size < window.size())
      return true;
  }
}

/// `call` takes the mirror and the buffer. It returns whether it consumed a delimiter, which makes
/// an empty string a success.
template <class Call>
std::istream &extractString(std::istream &stream, bool keepsSpace, const TrackedString &string,
                            Call call) {
  return onMirror(stream, [&](std::istream &in, InputRelay &relay) {
    if (!std::istream::sentry(in, keepsSpace))
      return;
    bool tookDelimiter = false;
    try {
      tookDelimiter = call(in, relay.direct());
    } catch (...) {
      in.setstate(std::ios::badbit);
    }
    if (!tookDelimiter && string.size() == 0)
      in.setstate(std::ios::failbit);
  });
}

} // namespace

MODEL(
    std::istream &,
    _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EES4_,
    std::istream &stream, TrackedString &line, char delimiter) {
  return extractString(stream, true, line, [&](std::istream &in, InputBuffer input) {
    if (readUntil(input, line, unlimited, [=](char next) { return next == delimiter; })) {
      input.advance(1);
      return true;
    }
    in.setstate(std::ios::eofbit);
    return false;
  });
}

MODEL(
    std::istream &,
    _ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE,
    std::istream &stream, TrackedString &word) {
  return extractString(stream, false, word, [&](std::istream &in, InputBuffer input) {
    if (!readUntil(input, word, in.width() > 0 ? in.width() : unlimited, isSpace))
      in.setstate(std::ios::eofbit);
    in.width(0);
    return false;
  });
}

} // namespace parloom::speculate::models
