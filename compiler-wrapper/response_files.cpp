#include "compiler-wrapper/response_files.h"

#include "feedback/formats/files.h"

#include <cctype>
#include <set>
#include <utility>

namespace parloom::wrapper {
namespace {

void expand(const std::vector<std::string> &arguments, std::set<std::string> &open,
            std::vector<std::string> &expanded) {
  for (const std::string &argument : arguments) {
    // Reading a pipe would take its words from Clang, which also reports a file within itself.
    std::error_code ignored;
    if (argument.starts_with('@') &&
        std::filesystem::is_regular_file(argument.substr(1), ignored) &&
        open.insert(argument).second) {
      expand(splitResponseFile(readFile(argument.substr(1))), open, expanded);
      open.erase(argument);
    } else {
      expanded.push_back(argument);
    }
  }
}

} // namespace

std::vector<std::string> splitResponseFile(const std::string &text) {
  std::vector<std::string> words;
  std::string word;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\' && at + 1 < text.size())
      word += text[++at];
    else if (quote != 0 && letter == quote)
      quote = 0;
    else if (quote == 0 && (letter == '"' || letter == '\''))
      quote = letter;
    else if (quote != 0 || std::isspace(static_cast<unsigned char>(letter)) == 0)
      word += letter;
    else if (!word.empty())
      words.push_back(std::exchange(word, {}));
  }
  if (!word.empty())
    words.push_back(word);
  return words;
}

std::vector<std::string> expandResponseFiles(const std::vector<std::string> &arguments) {
  std::set<std::string> open;
  std::vector<std::string> expanded;
  expand(arguments, open, expanded);
  return expanded;
}

} // namespace parloom::wrapper
