// Judges a speed-up against a floor, on a machine that may be busy.
#pragma once

#include <vector>

namespace parloom {

/// Other load only ever adds time, so the best run of each kind counts.
double speedupOf(const std::vector<double> &serialSeconds,
                 const std::vector<double> &parallelSeconds);

/// Whether it is under the floor by more than the runs' own noise. Each list has two or more runs.
bool isClearlyUnder(double floor, const std::vector<double> &serialSeconds,
                    const std::vector<double> &parallelSeconds);

} // namespace parloom
