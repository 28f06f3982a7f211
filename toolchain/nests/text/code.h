// C text with its indentation.
#pragma once

#include <fmt/format.h>

#include <string>

namespace parloom::nests {

class Code {
public:
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments &&...arguments) {
    const std::string own = fmt::format(format, std::forward<Arguments>(arguments)...);
    text += (own.empty() ? "" : std::string(2 * depth, ' ')) + own + '\n';
  }

  /// Such as "if (x)", which gets its brace.
  void open(const std::string &head) {
    line("{}{}{{", head, head.empty() ? "" : " ");
    ++depth;
  }

  void close(const std::string &tail = "") {
    --depth;
    line("}}{}", tail);
  }

  /// Wrapped, and with nothing in it that could end it early.
  void comment(const std::string &words);
  void append(const Code &other);

  std::string text;
  std::size_t depth = 0;
};

/// As a C string.
std::string quoted(const std::string &text);

} // namespace parloom::nests
