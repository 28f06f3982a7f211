#include "runtime/speculate/models/cxx/streams/input_call.h"

namespace parloom::speculate::models {

void InputRelay::settle() {
  if (gptr() != eback())
    InputBuffer(*state._M_streambuf).advance(gptr() - eback());
  setg(nullptr, nullptr, nullptr);
}

InputBuffer InputRelay::direct() {
  settle();
  return InputBuffer(*state._M_streambuf);
}

int InputRelay::underflow() {
  constexpr std::size_t mostShown = 32;
  const std::string_view shown = direct().window().substr(0, mostShown);
  if (shown.empty())
    return EOF;
  noteRead(shown.data(), shown.size());
  char *first = const_cast<char *>(shown.data());
  setg(first, first, first + shown.size());
  return static_cast<unsigned char>(*first);
}

int InputRelay::uflow() {
  const int character = underflow();
  if (character == EOF)
    direct().takeNothing();
  else
    gbump(1);
  return character;
}

int InputRelay::pbackfail(int character) { return direct().stepBack(character); }

std::streamsize InputRelay::xsgetn(char *to, std::streamsize wanted) {
  return static_cast<std::streamsize>(direct().read(to, std::max<std::streamsize>(wanted, 0)));
}

std::streampos InputRelay::seekoff(std::streamoff distance, std::ios::seekdir origin,
                                   std::ios::openmode /*area*/) {
  return direct().seek(distance, origin);
}

std::streampos InputRelay::seekpos(std::streampos place, std::ios::openmode /*area*/) {
  return direct().seek(place, std::ios::beg);
}

} // namespace parloom::speculate::models
