#include "compiler-wrapper/response_files.h"

#include "feedback/formats/files.h"

#include <cctype>
#include <set>
#include <utility>

namespace parloom::wrapper {
namespace {

struct Expansion {
  void add(const std::vector<std::string> &arguments) {
    for (const std::string &argument : arguments) {
      // Reading a pipe would take its words from Clang, which also reports a file within itself.
      std::error_code ignored;
      if (argument.starts_with('@') &&
          std::filesystem::is_regular_file(argument.substr(1), ignored) &&
          open.insert(argument).second) {
        add(splitResponseFile(read(argument.substr(1))));
        open.erase(argument);
      } else {
        words.push_back(argument);
      }
    }
  }

  /// Files that name each other twice would multiply without end.
  std::string read(const std::string &file) {
    std::string text = readUsersFile(file);
    bytes += text.size();
    if (++files > 1000 || bytes > 16 << 20)
      throw std::runtime_error(file + ": a command may read 1,000 response files, of 16 MB in all");
    return text;
  }

  std::vector<std::string> words;
  std::set<std::string> open;
  std::size_t files = 0;
  std::size_t bytes = 0;
};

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
  Expansion expansion;
  expansion.add(arguments);
  return std::move(expansion.words);
}

} // namespace parloom::wrapper
