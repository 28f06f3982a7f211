#include "feedback/report/lookup.h"

#include "feedback/system/error.h"

#include <algorithm>
#include <regex>
#include <set>
#include <utility>

namespace fs = std::filesystem;

namespace parloom {
namespace {

class TypedPlace {
public:
  TypedPlace(const SourceLine &typed, const fs::path &root)
      : typed(typed), root(root), whole(fs::weakly_canonical(fs::absolute(typed.file))) {}

  [[nodiscard]] bool is(const SourceLine &other) const {
    return other.line == typed.line && isIn(other.file);
  }

  [[nodiscard]] bool isInside(const Verdict &verdict) const {
    return verdict.location.line <= typed.line && typed.line <= verdict.lastLine &&
           isIn(verdict.location.file);
  }

  [[nodiscard]] bool isNamedBy(const Verdict &verdict) const {
    const auto isHere = [&](const SourceLine &line) { return is(line); };
    return std::ranges::any_of(verdict.head, isHere) || std::ranges::any_of(verdict.tail, isHere) ||
           std::ranges::any_of(verdict.dependences, [&](const Dependence &dependence) {
             return is(dependence.from) || is(dependence.to);
           });
  }

private:
  [[nodiscard]] bool isIn(const std::string &file) const {
    return fs::weakly_canonical(root / file) == whole ||
           (!fs::exists(whole) && ("/" + file).ends_with("/" + typed.file));
  }

  const SourceLine &typed;
  const fs::path &root;
  fs::path whole;
};

std::vector<RegionReport> regionsWhere(const Report &report, auto holds) {
  std::vector<RegionReport> regions = report.regions;
  std::erase_if(regions, [&](const RegionReport &region) { return !holds(region.verdict); });
  return regions;
}

} // namespace

SourceLine parsePlace(const std::string &text) {
  std::smatch parts;
  if (!std::regex_match(text, parts, std::regex(R"((.+?):(\d{1,9})(:\d+)?:?)")))
    throw Error("'" + text + "' is not FILE:LINE, such as main.c:42");
  return {parts[1], static_cast<unsigned>(std::stoul(parts[2]))};
}

std::vector<RegionReport> regionsAt(const Report &report, const SourceLine &typed,
                                    const fs::path &root) {
  const TypedPlace place(typed, root);
  auto regions = regionsWhere(report, [&](const Verdict &each) { return place.is(each.location); });
  if (!regions.empty())
    return regions;

  regions = regionsWhere(report, [&](const Verdict &each) { return place.isInside(each); });
  if (!regions.empty())
    return {std::ranges::max(regions, {}, [](auto &each) { return each.verdict.location.line; })};

  regions = regionsWhere(report, [&](const Verdict &each) { return place.isNamedBy(each); });
  if (!regions.empty())
    return regions;

  // Nested regions take nearly the same time, so their order in the report varies from run to run.
  std::set<SourceLine> places;
  for (const RegionReport &region : report.regions)
    places.insert(region.verdict.location);
  std::string message = "no hot region is at " + formatPlace(typed);
  const char *separator = "; the hot regions are at ";
  for (const SourceLine &hot : places)
    message += std::exchange(separator, ", ") + formatPlace(hot);
  throw Error(message);
}

} // namespace parloom
