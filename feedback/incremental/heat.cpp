#include "feedback/incremental/heat.h"

#include "feedback/planning/candidates.h"

#include <algorithm>

namespace parloom {

Heat measureHeat(const Program &program, const TimeProfile &profile) {
  const double notable = hotShare * profile.seconds;
  std::vector<std::string> pending;
  std::map<std::string, double> secondsInside;
  for (const auto &[name, time] : profile.regions) {
    if (const auto region = program.facts.regions.find(name);
        region != program.facts.regions.end() && time.seconds >= notable)
      pending.push_back(region->second.function);
    if (const auto targets = program.targets.find(name); targets != program.targets.end())
      for (const std::string &target : targets->second)
        secondsInside[target] += time.seconds;
  }
  for (const auto &[key, seconds] : secondsInside)
    if (seconds >= notable)
      pending.push_back(key);

  Heat heat{profile.executed, {}};
  heat.ran.insert(anyPointerTarget);
  while (!pending.empty()) {
    const std::string key = std::move(pending.back());
    pending.pop_back();
    if (!heat.ran.contains(key) || !heat.heavy.insert(key).second)
      continue;
    // A call that had no probe may take all of its caller's time.
    for (const CallSummary &call : program.procedures.at(key).calls)
      if (!profile.regions.contains(call.region))
        std::ranges::copy(program.targets.at(call.region), std::back_inserter(pending));
  }
  return heat;
}

} // namespace parloom
