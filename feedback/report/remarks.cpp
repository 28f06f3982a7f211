#include "feedback/report/remarks.h"

#include "feedback/report/source_lines.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

namespace parloom {
namespace {

struct Remark {
  std::string rule;
  SourceLine place;
  std::string text;
  std::vector<std::pair<SourceLine, std::string>> notes;
};

Remark remarkOn(const Verdict &verdict) {
  const std::string subject =
      fmt::format("{} with {:.0f}% of the time", verdict.kind, 100 * verdict.share);
  if (verdict.parallel)
    return {"parallel", verdict.location, subject + " is " + describeBackend(verdict.backend), {}};
  Remark remark{
      verdict.reasonId, verdict.location, subject + " stays serial: " + verdict.reason, {}};
  for (const Dependence &dependence : verdict.dependences)
    if (dependence.treatment == "blocks" && remark.notes.empty())
      remark.notes = {{dependence.from, fmt::format("'{}' is written here", dependence.variable)},
                      {dependence.to, "and read here, later"}};
  if (!verdict.advice.empty())
    remark.notes.emplace_back(verdict.location, verdict.advice);
  return remark;
}

std::string uriOf(const std::string &path) {
  std::string uri;
  for (const unsigned char letter : path)
    uri += std::isalnum(letter) != 0 || std::string_view("/-._~").find(static_cast<char>(letter)) !=
                                            std::string_view::npos
               ? std::string(1, static_cast<char>(letter))
               : fmt::format("%{:02X}", letter);
  return path.starts_with('/') ? "file://" + uri : uri;
}

Json locationOf(const SourceLine &place, SourceLines &sources) {
  Json artifact{{"uri", uriOf(place.file)}};
  if (!place.file.starts_with('/'))
    artifact["uriBaseId"] = "SRCROOT";
  return {
      {"physicalLocation",
       {{"artifactLocation", artifact},
        {"region",
         {{"startLine", std::max(1U, place.line)}, {"startColumn", sources.columnOf(place)}}}}}};
}

} // namespace

std::string formatRemarks(const Report &report, const fs::path &root) {
  SourceLines sources(root);
  std::string text;
  const auto add = [&](const SourceLine &place, const char *level, const std::string &message) {
    text += fmt::format("{}:{}:{}: {}: {}\n",
                        place.file.starts_with('/') ? place.file
                                                    : fs::proximate(root / place.file).string(),
                        std::max(1U, place.line), sources.columnOf(place), level, message);
  };
  for (const RegionReport &region : report.regions) {
    const Remark remark = remarkOn(region.verdict);
    add(remark.place, "remark", fmt::format("{} [parloom-{}]", remark.text, remark.rule));
    for (const auto &[place, note] : remark.notes)
      add(place, "note", note);
  }
  return text;
}

std::string formatSarif(const Report &report, const fs::path &root) {
  SourceLines sources(root);
  std::set<std::string> ruleIds;
  Json results = Json::array();
  for (const RegionReport &region : report.regions) {
    const Remark remark = remarkOn(region.verdict);
    ruleIds.insert(remark.rule);
    Json related = Json::array();
    for (const auto &[place, note] : remark.notes) {
      Json location = locationOf(place, sources);
      location["id"] = related.size();
      location["message"] = {{"text", note}};
      related.push_back(std::move(location));
    }
    results.push_back({{"ruleId", remark.rule},
                       {"level", "note"},
                       {"message", {{"text", remark.text}}},
                       {"locations", Json::array({locationOf(remark.place, sources)})},
                       {"relatedLocations", related},
                       {"partialFingerprints", {{"region/v1", region.verdict.region}}}});
  }
  Json rules = Json::array();
  for (const std::string &id : ruleIds)
    rules.push_back({{"id", id}});
  const Json run{{"tool", {{"driver", {{"name", "Parloom"}, {"rules", rules}}}}},
                 {"originalUriBaseIds", {{"SRCROOT", {{"uri", uriOf((root / "").string())}}}}},
                 {"results", results}};
  return Json{{"version", "2.1.0"}, {"runs", Json::array({run})}}.dump(
             2, ' ', false, Json::error_handler_t::replace) +
         "\n";
}

} // namespace parloom
