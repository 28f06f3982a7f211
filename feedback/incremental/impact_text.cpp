#include "feedback/incremental/impact_text.h"

#include <fmt/format.h>

namespace parloom {
namespace {

void addList(std::vector<std::string> &lines, const char *title, std::vector<std::string> items,
             const char *separator) {
  constexpr std::size_t mostShown = 5;
  if (const std::size_t count = items.size(); count > mostShown + 1) {
    items.resize(mostShown);
    items.push_back(fmt::format("and {} more", count - mostShown));
  }
  if (!items.empty())
    lines.push_back(fmt::format("{}: {}", title, fmt::join(items, separator)));
}

std::string placeOf(const std::string &name, const Program &program) {
  const auto region = program.facts.regions.find(firstMemberOf(name));
  if (region == program.facts.regions.end())
    return name;
  const RegionFacts &facts = region->second;
  const char *kind = facts.isLoop ? "loop" : "call";
  return fmt::format("the {} at {}:{}", name.ends_with(siblingsMark) ? "siblings" : kind,
                     facts.file, facts.line);
}

} // namespace

std::vector<std::string> describeImpact(const Impact &impact, const Program &after) {
  std::vector<std::string> lines;
  addList(lines, "edited", impact.edited, ", ");
  std::vector<std::string> named;
  named.reserve(impact.named.size());
  for (const auto &[key, reason] : impact.named)
    named.push_back(reason);
  addList(lines, "analyzed again", named, "; ");
  for (const auto &[name, reason] : impact.outdated)
    lines.push_back(fmt::format("redoing {}: {}", placeOf(name, after), reason));
  if (!impact.shift.empty())
    lines.push_back("timing the program again: " + impact.shift);
  return lines;
}

} // namespace parloom
