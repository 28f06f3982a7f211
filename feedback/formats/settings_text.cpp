// The format is described in docs/settings.md.
#include "feedback/formats/settings_text.h"

#include "feedback/formats/files.h"
#include "feedback/formats/toml_reading.h"

#include <algorithm>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// The parser counts columns in code points, and skips a byte order mark.
std::size_t offsetOf(const toml::source_position &position, const std::string &text) {
  std::size_t offset = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (unsigned line = 1; line < position.line && offset < text.size(); ++line)
    offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
  for (unsigned column = 1; column < position.column && offset < text.size(); ++column)
    do
      ++offset;
    while ((text[offset] & 0xC0) == 0x80);
  return offset;
}

AllowedBackends readBackends(const toml::node &node) {
  AllowedBackends allowed{false, {}};
  for (const std::string &name : readNames(node, "backends")) {
    const auto *known = std::ranges::find(backendNames, name);
    if (known != backendNames.end())
      allowed.forLoops.insert(static_cast<Backend>(known - backendNames.begin()));
    else if (name == speculationName)
      allowed.speculation = true;
    else
      refuse(node.source(),
             describeUnknown("back end", name,
                             {speculationName, backendNames[0], backendNames[1], backendNames[2]}));
  }
  return allowed;
}

void readPlatform(const toml::node &table, ProjectSettings &settings) {
  std::vector<std::string_view> known(platformFeatures.begin(), platformFeatures.end());
  known.emplace_back("cores");
  for (const auto &[key, node] : expect<toml::table>(table, "platform", "a table")) {
    if (std::ranges::count(known, key.str()) == 0)
      refuseKey(key, known);
    if (key != "cores")
      settings.platform[std::string(key)] = expect<bool>(node, key, "true or false").get();
    else if (const std::int64_t cores = expect<std::int64_t>(node, key, "a whole number").get();
             cores > 0 && cores <= UINT16_MAX)
      settings.cores = static_cast<unsigned>(cores);
    else
      refuse(node.source(), "'cores' must be from 1 to 65535");
  }
}

void readAnswer(const toml::table &table, SettingsText &read) {
  const auto spanOf = [&](const toml::source_region &first, const toml::source_region &last) {
    return TextSpan{offsetOf(first.begin, read.text), offsetOf(last.end, read.text)};
  };
  const std::size_t header = offsetOf(table.source().begin, read.text);
  AnswerText text{{{header, read.text.find("]]", header) + 2}}, {}};
  for (const auto &[key, node] : table) {
    if (key != "region" && key != "question" && key != "answer")
      refuseKey(key, {"region", "question", "answer"});
    text.parts.push_back(spanOf(key.source(), node.source()));
  }
  const auto valueOf = [&](const std::string &key, const char *description) {
    if (!table.contains(key))
      refuse(table.source(), "this answer has no '" + key + "'");
    return expect<std::string>(table.at(key), key, description).get();
  };
  const QuestionKey key{valueOf("region", "a string"), valueOf("question", "a string")};
  const std::string answer = valueOf("answer", "'yes' or 'no'");
  const toml::source_region &value = table.at("answer").source();
  if (answer != "yes" && answer != "no")
    refuse(value, describeUnknown("answer", answer, {"yes", "no"}));
  text.value = spanOf(value, value);
  if (!read.answers.emplace(key, text).second)
    refuse(table.source(), "an earlier table answers the same question; delete one of the two");
  read.settings.answers[key] = answer == "yes";
}

void readAnswers(const toml::node &list, SettingsText &read) {
  const char *description = "tables that each start with a line [[answers]]";
  const toml::array &tables = expect<toml::array>(list, "answers", description);
  const auto isInline = [&](const toml::node &node) {
    return expect<toml::table>(node, "answers", description).is_inline();
  };
  // No table could be appended to a list in brackets.
  if (tables.empty() || std::ranges::any_of(tables, isInline))
    refuse(list.source(), std::string("'answers' must be ") + description);
  for (const toml::node &table : tables)
    readAnswer(*table.as_table(), read);
}

} // namespace

SettingsText parseSettings(std::string text, const fs::path &file) {
  const toml::table document = parseToml(text, file);
  SettingsText read{std::move(text), {}, document.contains("version"), {}};
  if (read.hasVersion)
    checkVersion(document.at("version"), ProjectSettings::version, "the settings have");
  for (const auto &[key, node] : document) {
    if (key == "backends")
      read.settings.backends = readBackends(node);
    else if (key == "force_mpi")
      read.settings.forcesMpi = expect<bool>(node, key, "true or false").get();
    else if (key == "libraries")
      read.settings.libraries = readNames(node, key);
    else if (key == "platform")
      readPlatform(node, read.settings);
    else if (key == "answers")
      readAnswers(node, read);
    else if (key != "version")
      refuseKey(key, {"version", "backends", "force_mpi", "libraries", "platform", "answers"});
  }
  return read;
}

SettingsText readSettingsText(const fs::path &file) {
  if (!fs::exists(file))
    return {};
  return parseSettings(readUsersFile(file), file);
}

std::string quoteForToml(const std::string &text) {
  // The formatter would put an apostrophe into a literal string, which cannot hold one.
  const auto style = text.find_first_of("'\n") == std::string::npos
                         ? toml::format_flags::allow_literal_strings
                         : toml::format_flags::none;
  const toml::value value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, style | toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

} // namespace parloom
