// What the serial program does in training, as the measure for the parallel one.
#pragma once

#include "feedback/training/comparison.h"
#include "feedback/training/trainer.h"

#include <limits>

namespace parloom {

class Reference {
public:
  /// Takes in one more successful run of the serial program.
  void add(const Outcome &serial);

  /// Describes the first way in which `outcome` departs from all that is stable.
  [[nodiscard]] std::optional<std::string> findDifference(const Outcome &outcome) const;
  /// The outputs that differ between the serial runs, each with its first such line.
  [[nodiscard]] std::vector<std::string> unstable() const;
  /// Of the fastest run, since other load on the machine only ever adds time.
  [[nodiscard]] double seconds() const { return bestSeconds; }

private:
  std::map<std::string, Variants> outputs;
  double bestSeconds = std::numeric_limits<double>::infinity();
};

/// Adds runs of the serial program, which must be in place, and returns their times. Throws Error
/// if one fails, writes no --output file, or is too short for being `timed`.
std::vector<double> trainSerially(Trainer &trainer, Reference &reference, unsigned runs,
                                  bool timed);

} // namespace parloom
