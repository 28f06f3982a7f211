#include "feedback/project/compile_database.h"

#include "feedback/formats/files.h"
#include "feedback/formats/spelling.h"
#include "feedback/system/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <wordexp.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {
namespace {

/// Quotes and backslashes count as in a shell. Nothing is run.
std::vector<std::string> wordsOf(const std::string &command) {
  wordexp_t split{};
  if (wordexp(command.c_str(), &split, WRDE_NOCMD) != 0)
    throw Error("'command' is not one plain command; use 'arguments'");
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  return words;
}

Execution readEntry(const json &entry, const fs::path &file) {
  const std::vector<std::string_view> keys{"directory", "file", "arguments", "command", "output"};
  for (const auto &[key, value] : entry.get_ref<const json::object_t &>())
    if (std::ranges::count(keys, key) == 0)
      throw Error(describeUnknown("key", key, keys));
  Execution compilation{fs::absolute(file).parent_path() / entry.at("directory").get<std::string>(),
                        entry.contains("arguments")
                            ? entry.at("arguments").get<std::vector<std::string>>()
                            : wordsOf(entry.at("command"))};
  if (compilation.arguments.empty())
    throw Error("its command is empty");
  return compilation;
}

} // namespace

std::vector<Execution> readCompileDatabase(const fs::path &file) {
  std::vector<Execution> compilations;
  const std::string text = readFile(file);
  std::string place = file;
  try {
    std::istringstream stream(text);
    std::vector<std::ptrdiff_t> lines;
    std::ptrdiff_t line = 1;
    auto counted = text.begin();
    const json entries =
        json::parse(stream, [&](int depth, json::parse_event_t event, const json &) {
          if (depth == 1 && event == json::parse_event_t::object_start) {
            const auto here = text.begin() + stream.tellg();
            lines.push_back(line += std::count(std::exchange(counted, here), here, '\n'));
          }
          return true;
        });
    for (const json &entry : entries.get_ref<const json::array_t &>()) {
      place = entry.is_object() ? fmt::format("{}:{}", file.string(), lines[compilations.size()])
                                : file.string();
      compilations.push_back(readEntry(entry, file));
    }
  } catch (const std::exception &error) {
    throw Error(place + ": " + error.what());
  }
  return compilations;
}

fs::path objectOf(const Execution &compilation) {
  const std::vector<std::string> &words = compilation.arguments;
  const auto option = std::ranges::find(words, "-o");
  fs::path object;
  if (option != words.end() && option + 1 != words.end())
    object = option[1];
  else
    for (const fs::path word : words)
      if (word.extension().string().starts_with(".c") && !word.string().starts_with('-'))
        object = word.filename().replace_extension(".o");
  // Whatever a database says, only objects may be removed.
  return object.extension() == ".o" ? compilation.directory / object : fs::path();
}

} // namespace parloom
