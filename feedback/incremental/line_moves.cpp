#include "feedback/incremental/line_moves.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace parloom {
namespace {

using Json = nlohmann::ordered_json;

void visit(Json &json, const auto &action) {
  action(json);
  if (json.is_structured())
    for (Json &part : json)
      visit(part, action);
}

bool isPlace(const Json &json) { return json.contains("file") && json.contains("line"); }

} // namespace

LineMoves::LineMoves(const Program &before, const Program &after) {
  for (const auto &[key, code] : before.sources)
    if (after.sources.contains(key))
      pair(code, after.sources.at(key));
  // In a function that changed, the name of a call passes to another more easily than a loop's.
  for (const bool loops : {true, false})
    for (const auto &[name, region] : before.regions)
      if (after.regions.contains(name) && before.facts.regions.at(name).isLoop == loops)
        pair(region.code, after.regions.at(name).code);
}

void LineMoves::pair(const CodeSummary &before, const CodeSummary &after) {
  if (before.fingerprint != after.fingerprint)
    return;
  for (const auto &[file, lines] : before.lines)
    if (const auto now = after.lines.find(file);
        now != after.lines.end() && now->second.size() == lines.size())
      for (std::size_t at = 0; at < lines.size(); ++at)
        moves[file].try_emplace(lines[at], now->second[at]);
}

unsigned LineMoves::follow(const std::string &file, unsigned line) const {
  const auto lines = moves.find(file);
  if (lines == moves.end() || line < lines->second.begin()->first)
    return line;
  const auto [from, to] = *std::prev(lines->second.upper_bound(line));
  return to + (line - from);
}

std::string LineMoves::followIn(std::string sentence) const {
  for (std::size_t colon = 0; (colon = sentence.find(':', colon + 1)) != std::string::npos;) {
    unsigned line = 0;
    const char *digits = sentence.data() + colon + 1;
    const std::size_t length =
        std::from_chars(digits, sentence.data() + sentence.size(), line).ptr - digits;
    // A file's name may hold spaces, so the longest one that is known is meant.
    for (std::size_t start = 0; length > 0 && start < colon; ++start) {
      const std::string file = sentence.substr(start, colon - start);
      if ((start == 0 || sentence[start - 1] == ' ' || sentence[start - 1] == '(') &&
          moves.contains(file)) {
        sentence.replace(colon + 1, length, std::to_string(follow(file, line)));
        break;
      }
    }
  }
  return sentence;
}

std::string LineMoves::followInReport(const std::string &report) const {
  Json document = Json::parse(report);
  visit(document, [this](Json &json) {
    if (json.is_string())
      json = followIn(json);
    else if (isPlace(json))
      for (const char *key : {"line", "last_line"})
        if (json.contains(key))
          json[key] = follow(json["file"], json[key]);
  });
  return document.dump(2) + "\n";
}

std::set<SourceLine> placesIn(const std::string &report) {
  std::set<SourceLine> places;
  Json document = Json::parse(report);
  visit(document, [&](const Json &json) {
    if (isPlace(json))
      places.insert({json["file"], json["line"]});
  });
  return places;
}

} // namespace parloom
