#include "feedback/system/text.h"

#include "feedback/formats/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

namespace parloom {
namespace {

constexpr std::size_t longestLine = 400;
constexpr std::size_t shownLines = 40;

std::string shellWord(const std::string &word) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain))
    return word;
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

} // namespace

std::string shellWords(const std::vector<std::string> &arguments) {
  std::string text;
  for (const std::string &argument : arguments)
    text += (text.empty() ? "" : " ") + shellWord(argument);
  return text;
}

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

std::string printable(std::string_view line) {
  if (line.ends_with('\r'))
    line.remove_suffix(1);
  std::string text(line.substr(0, longestLine));
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' && letter != '\t'; }, '?');
  return line.size() > longestLine ? text + "..." : text;
}

std::string endOfLog(const std::filesystem::path &file) {
  const std::string log = readFile(file);
  std::vector<std::string_view> lines = linesOf(log);
  if (lines.back().empty())
    lines.pop_back();
  const std::size_t hidden = lines.size() - std::min(lines.size(), shownLines);
  std::string text;
  if (hidden > 0)
    text = fmt::format("\n    [the first {} lines are in {}]", hidden,
                       std::filesystem::proximate(file).string());
  for (const std::string_view line : std::span(lines).subspan(hidden))
    text += "\n    " + printable(line);
  return text;
}

} // namespace parloom
