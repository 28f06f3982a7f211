// All that tuning may choose, and the order in which it tries that.
#pragma once

#include "feedback/components/browsing.h"

#include <random>

namespace parloom {

class TuningSpace {
public:
  /// Says which calls and components it leaves out, and why.
  TuningSpace(const components::Setting &setting, const std::map<std::string, ComponentSite> &found,
              std::vector<std::string> options, bool mayChangeOutput, unsigned seed);

  /// A change of `best`: at first each component in turn, and then one or two changes at random.
  Tuning next(Tuning best);

private:
  struct Site {
    std::string name;
    std::vector<const components::Component *> replacements;
  };

  void change(Tuning &tuning);
  std::size_t below(std::size_t count) { return random() % count; }

  std::vector<Site> sites;
  std::vector<std::string> options;
  std::vector<std::pair<std::string, std::string>> untried;
  std::mt19937 random;
};

/// In one line.
std::string describe(const Tuning &tuning);

} // namespace parloom
