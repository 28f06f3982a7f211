// Whether a region can pay for its helpers.
#pragma once

namespace parloom {

/// The machine for which regions are judged.
struct Machine {
  /// At least 2.
  unsigned cores = 2;
  /// The whole cost of one stretch: starting a helper, and checking and applying its record.
  double stretchSeconds = 0;
};

/// The two profit tests, on a region's mean time per entry.
inline bool loopPays(double seconds, const Machine &machine) {
  const double cores = machine.cores;
  return seconds > cores * cores * machine.stretchSeconds / (cores - 1);
}

inline bool siblingPays(double seconds, const Machine &machine) {
  const double cores = machine.cores;
  return seconds > cores * machine.stretchSeconds / (cores - 1);
}

} // namespace parloom
