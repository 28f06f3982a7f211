#include "feedback/incremental/named_files.h"

#include <glob.h>

#include <span>
#include <utility>
#include <vector>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// Each operator is a word of its own. Nothing is expanded.
std::vector<std::string> wordsOf(const std::string &command) {
  std::vector<std::string> words(1);
  char quote = 0;
  bool isEscaped = false;
  for (const char letter : command) {
    const bool isLiteral = std::exchange(isEscaped, false);
    if (!isLiteral && letter == '\\' && quote != '\'')
      isEscaped = true;
    else if (!isLiteral && (quote == 0 ? letter == '"' || letter == '\'' : letter == quote))
      quote = quote == 0 ? letter : '\0';
    else if (isLiteral || quote != 0 ||
             std::string_view(" \t\n;&|()<>`").find(letter) == std::string::npos)
      words.back() += letter;
    else
      words.insert(words.end(), {std::string(1, letter), ""});
  }
  std::erase_if(words, [](const std::string &word) { return word.empty() || word == " "; });
  return words;
}

void addMatches(std::set<fs::path> &files, const fs::path &pattern) {
  glob_t matches{};
  glob(pattern.c_str(), GLOB_NOCHECK, nullptr, &matches);
  std::error_code unreadable;
  for (const fs::path match : std::span(matches.gl_pathv, matches.gl_pathc))
    if (fs::is_regular_file(match, unreadable))
      files.insert(match.lexically_normal());
  globfree(&matches);
}

} // namespace

std::set<fs::path> filesNamedBy(const std::string &command, const fs::path &folder) {
  std::set<fs::path> files;
  std::vector<fs::path> folders{folder};
  std::string previous;
  for (const std::string &word : wordsOf(command)) {
    if (previous == "cd") {
      folders.push_back(folders.back() / word);
    } else if (previous == "-c" && word != command && word.find(' ') != std::string::npos) {
      files.merge(filesNamedBy(word, folders.back()));
    } else if (previous != ">") {
      for (const fs::path &base : folders)
        for (const std::string &name : {word, word.substr(word.find('=') + 1)})
          addMatches(files, base / name);
    }
    previous = word;
  }
  return files;
}

} // namespace parloom
