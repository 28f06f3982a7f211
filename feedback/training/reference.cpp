#include "feedback/training/reference.h"

#include <fmt/format.h>

namespace parloom {

void Reference::add(const Outcome &serial) {
  for (const auto &[name, contents] : serial.outputs)
    outputs[name].insert(contents);
  bestSeconds = std::min(bestSeconds, serial.seconds);
}

std::optional<std::string> Reference::findDifference(const Outcome &outcome) const {
  if (!outcome.failure.empty())
    return outcome.failure;
  for (const auto &[name, variants] : outputs) {
    const auto actual = outcome.outputs.find(name);
    if (actual == outcome.outputs.end())
      return name + " was not written";
    if (const auto difference = parloom::findDifference(variants, actual->second))
      return "in " + name + ", " + *difference;
  }
  for (const auto &[name, contents] : outcome.outputs)
    if (!outputs.contains(name))
      return name + " was written, which the serial program leaves alone";
  return std::nullopt;
}

std::vector<std::string> Reference::unstable() const {
  std::vector<std::string> places;
  for (const auto &[name, variants] : outputs)
    if (variants.size() > 1)
      places.push_back(fmt::format("{}, first in line {}", name, firstUnstableLine(variants)));
  return places;
}

} // namespace parloom
