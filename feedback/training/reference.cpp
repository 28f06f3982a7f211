#include "feedback/training/reference.h"

#include "feedback/system/error.h"
#include "feedback/system/progress.h"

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

std::vector<double> trainSerially(Trainer &trainer, Reference &reference, unsigned runs,
                                  bool timed) {
  // Below this, starting the process and the clock's noise outweigh the program.
  constexpr double shortestTraining = 0.05;
  std::vector<double> seconds;
  for (unsigned run = 0; run < runs; ++run) {
    const Outcome outcome = trainer.train("the serial program");
    if (timed && outcome.seconds < shortestTraining)
      throw Error(fmt::format("training took {:.0f} ms, which is too short to judge; "
                              "give --train an input that takes about a second",
                              1000 * outcome.seconds));
    if (run == 0 && !outcome.unwritten.empty())
      throw Error("no training command wrote the --output file " + outcome.unwritten.front());
    say(fmt::format("  training took {:.2f} s", outcome.seconds));
    reference.add(outcome);
    seconds.push_back(outcome.seconds);
  }
  for (const std::string &place : reference.unstable())
    say("  the serial program differs between its own runs in " + place +
        "; only what is stable is compared");
  return seconds;
}

} // namespace parloom
