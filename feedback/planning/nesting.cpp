#include "feedback/planning/nesting.h"

#include <algorithm>

namespace parloom {
namespace {

/// The part of the training time that `inner` spend inside `outer`.
double shareInside(const std::vector<std::string> &inner, const std::vector<std::string> &outer,
                   const TimeProfile &profile) {
  Nesting nesting(profile, std::set(outer.begin(), outer.end()));
  double share = 0;
  for (const std::string &name : inner)
    share += shareOf(name, profile) * nesting.partInside(name);
  return share;
}

} // namespace

Nesting::Nesting(const TimeProfile &profile, const std::set<std::string> &outer)
    : profile(profile) {
  for (const std::string &name : outer)
    known[name] = 1;
}

double Nesting::partInside(const std::string &name) {
  const auto time = profile.regions.find(name);
  // The first answer also ends the search under recursion.
  if (!known.try_emplace(name, 0).second || time == profile.regions.end())
    return known[name];
  double part = 0;
  for (const auto &[parent, seconds] : time->second.secondsByParent)
    if (seconds > 0)
      part += partInside(parent) * seconds / time->second.seconds;
  return known[name] = std::min(part, 1.0);
}

double Nesting::partInside(const std::vector<std::string> &members) {
  double part = 1;
  for (const std::string &member : members)
    part = std::min(part, partInside(member));
  return part;
}

double partInside(const std::string &inner, const std::string &outer, const TimeProfile &profile) {
  return Nesting(profile, std::set{outer}).partInside(inner);
}

double partInsideOthers(const std::string &inner, Nesting::Weights outer,
                        const TimeProfile &profile) {
  // One that takes nothing must not hide those around it.
  std::erase_if(outer, [&](const auto &each) { return each.first == inner || each.second <= 0; });
  return Nesting(profile, std::move(outer)).partInside(inner);
}

double shareOf(const std::string &name, const TimeProfile &profile) {
  return std::min(1.0, profile.regions.at(name).seconds / profile.seconds);
}

double gainWithin(const std::vector<std::string> &members, const Gains &gains,
                  const TimeProfile &profile) {
  double sum = 0;
  for (const Gain &gain : gains) {
    const double whole = shareInside(gain.members, gain.members, profile);
    const double common = std::max(shareInside(gain.members, members, profile),
                                   shareInside(members, gain.members, profile));
    if (whole > 0)
      sum += gain.saving * std::min(1.0, common / whole);
  }
  return sum;
}

} // namespace parloom
