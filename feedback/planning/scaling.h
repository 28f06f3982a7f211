// How a region's time falls with the number of cores. The planner, the report and `parloom predict`
// all use this one model.
#pragma once

#include <string>
#include <vector>

namespace parloom {

struct Scaling {
  /// Serially, in all its entries.
  double seconds = 0;
  double entries = 1;
  /// The pieces into which one entry can be cut: its iterations, or for siblings 1 over the
  /// largest.
  double pieces = 1;
  /// The part of its time in which no parallel region around it has the cores.
  double reach = 1;

  // Of speculation.
  /// Parts of its time.
  double head = 0;
  double tail = 0;
  /// The part of the records that the program can use.
  double acceptance = 1;
  /// To start a helper, and to check and apply its record.
  double stretchSeconds = 0;

  /// By which Polly's code is faster on one core.
  double serialGain = 1;
};

/// `pace` multiplies the speed of threads and helpers. It may be negative on too many cores.
double secondsSaved(std::string_view backend, const Scaling &scaling, unsigned cores,
                    double pace = 1);

struct ScaledRegion {
  std::string backend;
  Scaling scaling;
};

struct ProgramScaling {
  double serialSeconds = 0;
  std::vector<ScaledRegion> regions;
  double pace = 1;

  /// The runtime backs off, so no region loses time.
  [[nodiscard]] double secondsOn(unsigned cores) const;
  /// What no number of cores can shorten.
  [[nodiscard]] double serialRemainder() const;
  /// Sets the pace so that the model agrees with a measurement, as far as is plausible.
  void calibrate(unsigned cores, double measuredSeconds);
};

} // namespace parloom
