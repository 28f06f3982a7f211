#include "toolchain/nests/text/code.h"

#include <llvm/ADT/StringExtras.h>

namespace parloom::nests {

void Code::comment(const std::string &words) {
  constexpr std::size_t width = 96;
  std::string row = "/*";
  for (const llvm::StringRef word : llvm::split(words, ' ')) {
    if (2 * depth + row.size() + word.size() > width) {
      line("{}", row);
      row = "  ";
    }
    row += ' ';
    for (const char letter : word) {
      const bool marksComment =
          (row.back() == '*' && letter == '/') || (row.back() == '/' && letter == '*');
      row += marksComment || letter == '\n' || letter == '\r' || letter == '\\' ? '?' : letter;
    }
  }
  line("{} */", row);
}

void Code::append(const Code &other) {
  for (const llvm::StringRef row :
       llvm::split(llvm::StringRef(other.text).drop_back(other.text.empty() ? 0 : 1), '\n'))
    if (!other.text.empty())
      line("{}", row.str());
}

std::string quoted(const std::string &text) {
  std::string literal = "\"";
  for (const char letter : text)
    if (llvm::isPrint(letter) && letter != '"' && letter != '\\' && letter != '?')
      literal += letter;
    else
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  return literal + '"';
}

} // namespace parloom::nests
