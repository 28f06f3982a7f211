// How regions lie in one another at run time, also through calls.
#pragma once

#include "feedback/formats/profile.h"

namespace parloom {

/// Answers how much of a region's time passes inside some others.
class Nesting {
public:
  /// For each outer region, the part of its time that counts.
  using Weights = std::map<std::string, double>;

  Nesting(const TimeProfile &profile, Weights outer) : profile(profile), known(std::move(outer)) {}
  Nesting(const TimeProfile &profile, const std::set<std::string> &outer);

  /// An outer region is inside itself.
  double partInside(const std::string &name);
  /// That of the member that is least inside.
  double partInside(const std::vector<std::string> &members);

private:
  const TimeProfile &profile;
  Weights known;
};

double partInside(const std::string &inner, const std::string &outer, const TimeProfile &profile);

/// The same for several outer regions, of which `inner` itself does not count.
double partInsideOthers(const std::string &inner, Nesting::Weights outer,
                        const TimeProfile &profile);

/// A region's part of the training time.
double shareOf(const std::string &name, const TimeProfile &profile);

/// What one planned region saves.
struct Gain {
  std::vector<std::string> members;
  /// A part of the training time.
  double saving = 0;
  /// The part of its time in which it leaves nothing to the regions inside.
  double reach = 1;
};

using Gains = std::vector<Gain>;

/// The part of the training time that `gains` save while one of `members` runs.
double gainWithin(const std::vector<std::string> &members, const Gains &gains,
                  const TimeProfile &profile);

} // namespace parloom
