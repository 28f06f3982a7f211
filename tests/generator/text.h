#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace parloom::generator {

/// Unlike a chain of `+`, this fixes the order in which the pieces draw random numbers.
inline std::string join(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces)
    text += piece;
  return text;
}

/// Replaces each `hole` with a new result of `make`.
inline void fillEach(std::string &text, std::string_view hole, const auto &make) {
  for (std::size_t at = 0; (at = text.find(hole, at)) != std::string::npos;) {
    const std::string filling = make();
    text.replace(at, hole.size(), filling);
    at += filling.size();
  }
}

inline void fillAll(std::string &text, std::string_view hole, const std::string &filling) {
  fillEach(text, hole, [&filling] { return filling; });
}

} // namespace parloom::generator
