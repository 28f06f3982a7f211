#include "feedback/formats/site_set.h"

#include <charconv>
#include <sstream>

namespace parloom {
namespace {

std::optional<unsigned> parseSite(std::string_view text) {
  unsigned site = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), site);
  if (error != std::errc() || end != text.end() || site > largestSite)
    return std::nullopt;
  return site;
}

} // namespace

std::string formatSites(const SiteSet &sites) {
  std::string text;
  for (auto next = sites.begin(); next != sites.end();) {
    const unsigned first = *next;
    unsigned last = first;
    for (++next; next != sites.end() && *next == last + 1; ++next)
      ++last;
    text += (text.empty() ? "" : " ") + std::to_string(first);
    if (last != first)
      text += "-" + std::to_string(last);
  }
  return text;
}

std::optional<SiteSet> parseSites(const std::string &text) {
  SiteSet sites;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto dash = word.find('-');
    const auto first = parseSite(word.substr(0, dash));
    const auto last = dash == std::string::npos ? first : parseSite(word.substr(dash + 1));
    if (!first || !last || *last < *first || (!sites.empty() && *first <= *sites.rbegin()))
      return std::nullopt;
    for (unsigned site = *first; site <= *last; ++site)
      sites.insert(sites.end(), site);
  }
  return sites;
}

} // namespace parloom
