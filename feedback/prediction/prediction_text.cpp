#include "feedback/prediction/prediction.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace parloom {
namespace {

const char *nameOf(Basis basis) {
  return basis == Basis::Symbolic     ? "symbolic"
         : basis == Basis::Polynomial ? "polynomial"
                                      : "fitted";
}

std::string timeOf(double seconds) {
  return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 3 : seconds < 100 ? 2 : 0);
}

std::string withRange(const Estimate &seconds) {
  return fmt::format("{} ({} to {})", timeOf(seconds.value), timeOf(seconds.low),
                     timeOf(seconds.high));
}

} // namespace

std::string formatPrediction(const Prediction &prediction) {
  const double total = prediction.serialSeconds.value;
  std::string text =
      fmt::format("Size {} takes {}. Size {} will take {} serially, and about {:.0f} MB.\n",
                  prediction.from, timeOf(prediction.smallSeconds), prediction.to,
                  withRange(prediction.serialSeconds), prediction.peakBytes / 1e6);
  std::size_t width = std::string_view("Loop").size();
  for (const LoopPrediction &loop : prediction.loops)
    width = std::max(width, formatPlace(loop.location).size());
  if (!prediction.loops.empty())
    text += fmt::format("\n{:<{}}  {:>10}  {:>5}  Counts\n", "Loop", width, "Time", "Share");
  for (const LoopPrediction &loop : prediction.loops)
    text += fmt::format(
        "{:<{}}  {:>10}  {:>4.0f}%  {}{}\n", formatPlace(loop.location), width,
        timeOf(loop.seconds), 100 * loop.seconds / total, nameOf(loop.basis),
        loop.memorySeconds > 0.1 * loop.seconds
            ? fmt::format("; {} is for outgrowing the caches", timeOf(loop.memorySeconds))
            : "");
  if (prediction.serialSeconds.basis != Basis::Symbolic)
    text +=
        "Some bounds could not be tied to the size. Their counts are fitted from the small runs,\n"
        "exactly where it says polynomial, and hold only if the program goes on in the same way.\n";
  if (prediction.parallelSeconds.empty())
    return text + "\nRun `parloom build` to have the parallel times predicted too.\n";
  text += "\nCores  Speed-up  Time\n";
  for (const auto &[cores, seconds] : prediction.parallelSeconds)
    text += fmt::format("{:>5}  {:>7.2f}x  {}\n", cores, total / seconds.value, withRange(seconds));
  return text;
}

std::string toJson(const Prediction &prediction) {
  using Json = nlohmann::ordered_json;
  const Estimate &serial = prediction.serialSeconds;
  Json loops = Json::array();
  for (const LoopPrediction &loop : prediction.loops)
    loops.push_back({{"file", loop.location.file},
                     {"line", loop.location.line},
                     {"seconds", loop.seconds},
                     {"memory_seconds", loop.memorySeconds},
                     {"basis", nameOf(loop.basis)}});
  Json parallel = Json::array();
  for (const auto &[cores, seconds] : prediction.parallelSeconds)
    parallel.push_back({{"cores", cores},
                        {"speedup", serial.value / seconds.value},
                        {"seconds", seconds.value},
                        {"low_seconds", seconds.low},
                        {"high_seconds", seconds.high}});
  const Json document{{"version", 1},
                      {"from", prediction.from},
                      {"to", prediction.to},
                      {"from_seconds", prediction.smallSeconds},
                      {"serial_seconds", serial.value},
                      {"low_seconds", serial.low},
                      {"high_seconds", serial.high},
                      {"basis", nameOf(serial.basis)},
                      {"peak_bytes", std::llround(prediction.peakBytes)},
                      {"reused_timings", prediction.reusesTimings},
                      {"loops", loops},
                      {"parallel", parallel}};
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace parloom
